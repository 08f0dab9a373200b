package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.mcp.McpSettings;
import jakarta.servlet.Filter;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.function.UnaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The servlet behind a filter that has read the body, and offers a stream of its own. */
class ServletFilterTest {
  @ParameterizedTest
  @EnumSource(names = {"JETTY", "TOMCAT"})
  void aStreamThatCallsNoListenerAndHasAnotherLengthIsRead(Host host) throws Exception {
    Filter padding =
        replacing(
            body -> new SequenceInputStream(body, new ByteArrayInputStream("  ".getBytes(UTF_8))));
    try (Shop shop = new Shop();
        Host.Running server = host.start(shop.rack, McpSettings.defaults(), false, padding)) {
      assertThat(Raw.call(server.uri(), "whoami", "{}").text()).startsWith("anonymous");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"JETTY", "TOMCAT"})
  void anErrorWhileReadingFailsTheRequest(Host host) throws Exception {
    InputStream failing =
        new InputStream() {
          @Override
          public int read() {
            throw new OutOfMemoryError("thrown by a test");
          }
        };
    Filter filter = replacing(body -> new SequenceInputStream(body, failing));
    try (Shop shop = new Shop();
        Host.Running server = host.start(shop.rack, McpSettings.defaults(), false, filter)) {
      assertThat(Raw.call(server.uri(), "whoami", "{}").statusOnly()).isEqualTo(503);
      assertThat(shop.rack.executions().list()).isEmpty();
    }
  }

  private static Filter replacing(UnaryOperator<InputStream> change) {
    return (request, response, chain) -> {
      InputStream body =
          change.apply(new ByteArrayInputStream(request.getInputStream().readAllBytes()));
      chain.doFilter(
          new HttpServletRequestWrapper((HttpServletRequest) request) {
            @Override
            public ServletInputStream getInputStream() {
              return new BlockingStream(body);
            }
          },
          response);
    };
  }

  private static final class BlockingStream extends ServletInputStream {
    private final InputStream body;

    BlockingStream(InputStream body) {
      this.body = body;
    }

    @Override
    public int read() throws IOException {
      return body.read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
      return body.read(buffer, offset, length);
    }

    @Override
    public boolean isFinished() {
      return false;
    }

    @Override
    public boolean isReady() {
      return true;
    }

    @Override
    public void setReadListener(ReadListener listener) {}
  }
}
