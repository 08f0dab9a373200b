package dev.toolrack.sandbox;

import static dev.toolrack.sandbox.PuppetHost.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.sandbox.Worker.Reply;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.junit.jupiter.api.Test;

class WorkerTest {
  private final OutOfMemoryError full = new OutOfMemoryError("staged");

  @Test
  void errorWhileReadingAResultYieldsNoPartAndEndsTheWorker() throws Exception {
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    WorkerFolder folder = WorkerFolder.create();
    Process process = new WorkerCommand(Puppet.LANGUAGE, 64, null).start(folder);
    Worker worker = new Worker(new FailingHalfway(process), folder, timer);
    try {
      worker.awaitReady(LONG);
      Frame request = new ScriptJob(Frame.Kind.RUN, "long", "{}", 1 << 20, LONG).toFrame();
      Reply.Unread result = (Reply.Unread) worker.ask(request, LONG, 1 << 20, new StringBuffer());

      assertThatThrownBy(() -> worker.readResult(result, LONG)).isSameAs(full);
      assertThat(worker.isUsable()).isFalse();
    } finally {
      process.destroyForcibly().waitFor();
      folder.delete();
      timer.shutdownNow();
    }
  }

  /** A real worker, of whose long result the host can read only the first half. */
  private final class FailingHalfway extends Process {
    private final Process real;

    FailingHalfway(Process real) {
      this.real = real;
    }

    @Override
    public InputStream getInputStream() {
      return new FilterInputStream(real.getInputStream()) {
        private int total;

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
          if (total > Puppet.LONG_RESULT_CHARS / 2) {
            throw full;
          }
          int count = in.read(bytes, offset, Math.min(length, 1024));
          total += count;
          return count;
        }
      };
    }

    @Override
    public OutputStream getOutputStream() {
      return real.getOutputStream();
    }

    @Override
    public InputStream getErrorStream() {
      return real.getErrorStream();
    }

    @Override
    public ProcessHandle toHandle() {
      return real.toHandle();
    }

    @Override
    public int waitFor() throws InterruptedException {
      return real.waitFor();
    }

    @Override
    public int exitValue() {
      return real.exitValue();
    }

    @Override
    public void destroy() {
      real.destroy();
    }
  }
}
