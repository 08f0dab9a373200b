package dev.toolrack.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Verdict;
import dev.toolrack.mcp.MessageReader.Payload;
import dev.toolrack.mcp.memory.ByteBudget;
import dev.toolrack.mcp.memory.ByteBudget.Claim;
import dev.toolrack.mcp.trace.TraceContext;
import dev.toolrack.mcp.wire.Revision;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The protocol, for every revision and transport. Dispatching never blocks and runs no tool, so a
 * transport may do it on an event loop.
 */
final class Dispatcher implements AutoCloseable {
  private static final Logger LOG = System.getLogger("dev.toolrack.mcp");

  /** A result and not a protocol error, so that the model learns that the tool did run. */
  private static final ToolResult NO_ROOM =
      ToolResult.error(
          Verdict.LIMIT_EXCEEDED,
          "The tool ran, but the server had no room for its answer, because of other large"
              + " answers.");

  /** How long a shutdown waits for interrupted tools to return and last words to be written. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(1);

  /** Stands for the id of a standing stream. It is not JSON, so no request can have it. */
  private static final String STANDING = "standing";

  private final McpSettings settings;
  private final ByteBudget answers;
  private final MessageWriter wire;
  private final ToolList tools;
  private final OpenRequests calls;
  private final OpenRequests streams;
  private final OpenQuestions questions;
  private final boolean shared;
  private final Executor executor;

  /** Null if the executor is the host's, which only the host may shut down. */
  private final @Nullable ExecutorService ownExecutor;

  /** Unless it is {@code shared}, there is one client, which may use all of each limit. */
  Dispatcher(McpSettings settings, ByteBudget answers, boolean shared) {
    this.answers = answers;
    this.settings = settings;
    this.wire = new MessageWriter(settings);
    this.tools = new ToolList(settings);
    this.calls = new OpenRequests(settings.maxCalls(), "calls in flight", shared);
    this.streams = new OpenRequests(settings.maxStreams(), "open streams", shared);
    this.questions = new OpenQuestions(settings.elicitationTimeout());
    this.shared = shared;
    Executor hosts = settings.executor();
    if (hosts == null) {
      this.ownExecutor = DefaultExecutor.create();
      this.executor = ownExecutor;
    } else {
      this.ownExecutor = null;
      this.executor = hosts;
    }
  }

  /**
   * Starts on a payload, and returns the requests in it that were not answered at once. Each of
   * those retains the body's claim for as long as it needs it.
   */
  List<OpenRequest> dispatch(Peer peer, Payload payload, Claim body, Outlet outlet) {
    if (!payload.batch()) {
      return dispatch(peer, payload.messages().get(0), body, outlet);
    }
    try {
      checkBatch(peer, payload.messages());
    } catch (RpcException e) {
      outlet.fail(null, e);
      return List.of();
    }
    // Pings and errors have no claim of their own, and a hundred of them can echo long ids.
    BatchReply batch = new BatchReply(outlet, payload.messages().size(), body.retain()::release);
    List<OpenRequest> open = new ArrayList<>();
    payload.messages().forEach(message -> open.addAll(dispatch(peer, message, body, batch)));
    return open;
  }

  private static void checkBatch(Peer peer, List<Message> messages) {
    Revision revision = peer.assumedRevision();
    if (revision == null
        || !revision.hasBatches()
        || messages.stream()
            .anyMatch(m -> m.declaredVersion() != null || m.method().equals("initialize"))) {
      throw RpcException.invalidRequest(
          "Only MCP 2025-03-26 has batches, and only after initialize. Send each message alone.");
    }
  }

  private List<OpenRequest> dispatch(Peer peer, Message message, Claim body, Outlet outlet) {
    String id = message.id();
    try {
      if (message.isResponse()) {
        questions.answered(peer.idScope(), message);
      } else {
        message.check();
        if (id != null) {
          return request(peer, message, id, body, outlet);
        }
        notification(peer, message);
      }
      outlet.finish(202, null);
    } catch (RpcException e) {
      outlet.fail(id, e);
    }
    return List.of();
  }

  private void notification(Peer peer, Message message) {
    // Asking refuses an HTTP request that names a revision which is not served.
    Revision revision = peer.assumedRevision();
    if (message.method().equals("notifications/cancelled")) {
      Object key =
          OpenRequests.key(peer.idScope(), Message.token(message.params().path("requestId")));
      calls.cancel(key);
      streams.cancel(key);
    } else if (revision != null && message.method().equals("notifications/initialized")) {
      peer.initialized();
    }
  }

  private List<OpenRequest> request(
      Peer peer, Message message, String id, Claim body, Outlet outlet) {
    String method = message.method();
    Revision revision = revisionOf(peer, message);
    boolean stateless = revision.isStateless();
    if (method.equals("tools/call")) {
      return call(peer, message, id, revision, body, outlet);
    } else if (method.equals("tools/list")) {
      return start(
          peer,
          id,
          outlet,
          new RunningRequest.Work(
              body, true, job -> list(job, peer.view(), message, id, revision)));
    } else if (stateless && method.equals("subscriptions/listen")) {
      return listen(peer, message, id, outlet);
    } else if (stateless && method.equals("server/discover")) {
      outlet.finish(200, wire.discovered(id, revision));
    } else if (!stateless && method.equals("initialize")) {
      Revision agreed = Revision.negotiate(message.requiredText("protocolVersion"));
      peer.negotiated(
          agreed,
          ElicitationModes.declaredIn(message.params().path("capabilities")).within(agreed));
      outlet.finish(200, wire.initialized(id, agreed));
    } else if (!stateless && method.equals("ping")) {
      outlet.finish(200, MessageWriter.result(id, ""));
    } else {
      throw RpcException.methodNotFound(revision, method);
    }
    return List.of();
  }

  private static Revision revisionOf(Peer peer, Message message) {
    String declared = message.declaredVersion();
    if (declared == null) {
      Revision assumed =
          message.method().equals("initialize") ? Revision.V2025_11_25 : peer.assumedRevision();
      if (assumed == null && message.method().equals("ping")) {
        return Revision.V2025_11_25;
      }
      if (assumed == null || assumed.isStateless()) {
        throw RpcException.missingMeta(Message.VERSION);
      }
      return assumed;
    }
    MirroredHeaders headers = peer.headers();
    if (headers != null) {
      headers.checkVersion(declared);
    }
    Revision revision =
        Revision.of(declared).orElseThrow(() -> RpcException.unsupportedVersion(declared));
    if (revision.isStateless()) {
      if (!message.meta(Message.CAPABILITIES).isObject()) {
        throw RpcException.missingMeta(Message.CAPABILITIES);
      }
      if (headers != null) {
        headers.checkMethodAndName(message);
      }
    }
    return revision;
  }

  private String list(
      RunningRequest job, ToolView view, Message message, String id, Revision revision) {
    String cursor = message.params().hasNonNull("cursor") ? message.requiredText("cursor") : null;
    StringBuilder out = MessageWriter.begin(id);
    if (!tools.writePage(out, view.list(), cursor, revision, job::reserveAnswer)) {
      throw RpcException.unavailable(
          "The server has no memory for the list at the moment. Try again shortly.");
    }
    return wire.endUncacheable(out, revision);
  }

  private List<OpenRequest> call(
      Peer peer, Message message, String id, Revision revision, Claim body, Outlet outlet) {
    String name = message.requiredText("name");
    if (message.params().hasNonNull("arguments") && !message.params().get("arguments").isObject()) {
      throw RpcException.invalidParams("params.arguments must be an object.");
    }
    ToolView view = tracedView(peer, message);
    MirroredHeaders headers = revision.isStateless() ? peer.headers() : null;
    String token = Message.token(message.meta("progressToken"));
    Function<RunningRequest, String> respond =
        job -> {
          Optional<ToolDescriptor> tool = view.get(name);
          // In the older revisions a lost connection is not a cancellation, so a write runs to its
          // end.
          if (tool.isPresent() && ToolList.isReadOnly(tool.get())) {
            job.stopOnDisconnect();
          }
          String arguments =
              tool.map(own -> tools.restore(own, message.arguments())).orElse(message.arguments());
          if (headers != null) {
            tool.ifPresent(own -> headers.checkParameters(tools.mirrored(own), arguments));
          }
          ToolView reporting = token == null ? view : view.withProgress(p -> job.report(token, p));
          Supplier<ToolResult> call = () -> reporting.call(name, arguments);
          PendingCall pending =
              revision.isStateless() && message.params().hasNonNull("requestState")
                  ? RequestStates.resume(reporting, message, call)
                  : new PendingCall(reporting, call, call.get());
          if (pending.result().verdict() == Verdict.PENDING) {
            if (revision.isStateless()) {
              String members = inputRequests(job, view, message, pending, revision);
              if (members != null) {
                return wire.inputRequired(id, members);
              }
            } else {
              askOnStream(job, peer, outlet, pending, revision);
            }
          }
          ToolResult result = pending.result();
          if (result.verdict() == Verdict.UNKNOWN_TOOL) {
            throw RpcException.invalidParams(result.text());
          }
          return answer(
              job, id, result, revision, tool.flatMap(ToolDescriptor::outputSchema).isPresent());
        };
    return start(peer, id, outlet, new RunningRequest.Work(body, revision.isStateless(), respond));
  }

  /** Returns the members of a result that asks the user, or null to give the call's own result. */
  private static @Nullable String inputRequests(
      RunningRequest job, ToolView view, Message message, PendingCall pending, Revision revision) {
    String question =
        pending.nextQuestion(
            ElicitationModes.declaredIn(message.meta(Message.CAPABILITIES)), revision);
    String members = question == null ? null : RequestStates.ask(view, message, pending, question);
    return members != null && job.reserveAnswer(2L * members.length()) ? members : null;
  }

  private void askOnStream(
      RunningRequest job, Peer peer, Outlet outlet, PendingCall pending, Revision revision) {
    ElicitationModes modes = peer.elicitation().within(revision);
    String question = pending.nextQuestion(modes, revision);
    while (question != null && job.reserveAnswer(2L * question.length())) {
      pending.answer(questions.ask(peer.idScope(), job, outlet, question));
      question = pending.nextQuestion(modes, revision);
    }
  }

  /** The message's own context comes first: the headers' may be a proxy's, or a whole batch's. */
  private static ToolView tracedView(Peer peer, Message message) {
    Map<String, String> own = TraceContext.read(name -> message.meta(name).textValue());
    Map<String, String> trace = own.isEmpty() ? peer.traceContext() : own;
    return trace.isEmpty() ? peer.view() : peer.view().withMetadata(trace);
  }

  /** It never waits for room, since a result that waited would take the memory all the same. */
  private String answer(
      RunningRequest job, String id, ToolResult result, Revision revision, boolean typed) {
    try {
      CallResult.Size size = CallResult.size(result, revision);
      if (job.reserveAnswer(size.heapBytes())) {
        return write(id, result, revision, typed, size.chars());
      }
    } catch (OutOfMemoryError e) {
      LOG.log(Level.WARNING, "The heap had no room for a tool's answer", e);
    }
    return write(id, NO_ROOM, revision, false, 0);
  }

  private String write(String id, ToolResult result, Revision revision, boolean typed, long chars) {
    StringBuilder out = wire.begin(id, chars);
    CallResult.write(out, result, revision, typed);
    return wire.end(out, revision);
  }

  private List<OpenRequest> start(Peer peer, String id, Outlet outlet, RunningRequest.Work work) {
    String caller = peer.view().caller().qualifiedId();
    Object key = OpenRequests.key(peer.idScope(), id);
    RunningRequest job =
        new RunningRequest(calls, caller, key, id, outlet, answers.claim(caller), work);
    calls.admit(caller, key, job);
    work.body().retain();
    if (!TaskHandoff.tryExecute(executor, job)) {
      job.rejected();
      return List.of();
    }
    return List.of(job);
  }

  private List<OpenRequest> listen(Peer peer, Message message, String id, Outlet outlet) {
    JsonNode filter = message.params().path("notifications");
    if (!filter.isObject()) {
      throw RpcException.invalidParams(
          "params.notifications must be an object, such as {\"toolsListChanged\":true}.");
    }
    MirroredHeaders headers = peer.headers();
    if (headers != null) {
      headers.checkAcceptsStream();
    }
    Object key = OpenRequests.key(peer.idScope(), id);
    return List.of(
        watch(peer, key, id, filter.path("toolsListChanged").booleanValue(), outlet, () -> {}));
  }

  /**
   * Opens the standing stream of a client that shook hands, in place of its last. A notification
   * may go to only one of a client's streams, and the older is often a connection that it has lost.
   */
  OpenRequest watch(Peer peer, Outlet outlet, Runnable opened) {
    Object key = OpenRequests.key(peer.idScope(), STANDING);
    streams.cancel(key);
    return watch(peer, key, null, true, outlet, opened);
  }

  private OpenRequest watch(
      Peer peer,
      Object key,
      @Nullable String id,
      boolean toolsWanted,
      Outlet outlet,
      Runnable opened) {
    String caller = peer.view().caller().qualifiedId();
    ToolListWatch watch = new ToolListWatch(streams, caller, key, id, outlet);
    streams.admit(caller, key, watch);
    ToolView view = peer.view();
    // A tenant may have to be read from the store. Only stdio's one client can wait for that here.
    if (!shared || view.caller().tenant().isEmpty()) {
      watch.start(view, toolsWanted, opened);
    } else if (!TaskHandoff.tryExecute(executor, () -> watch.start(view, toolsWanted, opened))) {
      watch.fail(RpcException.unavailable("The server has no thread free. Try again shortly."));
    }
    return watch;
  }

  /** Waits until another call would be admitted. Returns false if the time ran out. */
  boolean awaitRoom(Duration timeout) throws InterruptedException {
    return calls.awaitPlace(timeout);
  }

  /** Cancels every call, for when nobody is left to answer. */
  void cancelAll() {
    calls.refuseMore();
    calls.forEach(OpenRequest::cancel);
  }

  /** Refuses new requests, ends the streams, and gives running calls the drain timeout. */
  @Override
  public void close() {
    calls.refuseMore();
    streams.refuseMore();
    questions.close();
    streams.forEach(OpenRequest::shutDown);
    try {
      if (!calls.awaitIdle(settings.drainTimeout())) {
        calls.forEach(OpenRequest::shutDown);
        calls.awaitIdle(LAST_WORDS);
      }
      streams.awaitIdle(LAST_WORDS);
    } catch (InterruptedException e) {
      calls.forEach(OpenRequest::shutDown);
      Thread.currentThread().interrupt();
    } finally {
      if (ownExecutor != null) {
        ownExecutor.shutdown();
      }
    }
  }
}
