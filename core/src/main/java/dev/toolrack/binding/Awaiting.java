package dev.toolrack.binding;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.ClassUtil;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import dev.toolrack.mapping.Unusual;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Flow;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.FlowAdapters;
import org.reactivestreams.Publisher;

/** Waits for what a future or a publisher gives, until the caller's deadline. */
final class Awaiting {
  private static final int MAX_ITEMS = 100_000;
  private static final Duration FOR_EVER = Duration.ofDays(36_500);

  private enum Way {
    NONE,
    STAGE,
    FUTURE,
    FLOW,
    PUBLISHER,
    MONO
  }

  private static final ClassValue<Way> WAYS =
      new ClassValue<>() {
        @Override
        protected Way computeValue(Class<?> type) {
          Set<String> names =
              ClassUtil.findRawSuperTypes(type, Object.class, true).stream()
                  .map(Class::getName)
                  .collect(Collectors.toSet());
          if (names.contains("org.reactivestreams.Publisher")) {
            return names.contains("reactor.core.publisher.Mono") ? Way.MONO : Way.PUBLISHER;
          }
          return Flow.Publisher.class.isAssignableFrom(type)
              ? Way.FLOW
              : CompletionStage.class.isAssignableFrom(type)
                  ? Way.STAGE
                  : Future.class.isAssignableFrom(type) ? Way.FUTURE : Way.NONE;
        }
      };

  private Awaiting() {}

  /** Returns whether a type stands for work that nothing here would do or wait for. */
  static boolean cannotAwait(Class<?> type) {
    return WAYS.get(type) == Way.NONE
        && (Unusual.of(type) == Unusual.LAZY
            || type == Callable.class
            || type == Runnable.class
            || type.getPackageName().equals("java.util.function"));
  }

  /** Returns the type of what {@link #valueOf} gives for a declared type. */
  static JavaType typeOfValue(JavaType declared) {
    return switch (WAYS.get(declared.getRawClass())) {
      case NONE -> declared;
      case STAGE, FUTURE, MONO -> typeOfValue(declared.containedTypeOrUnknown(0));
      case FLOW, PUBLISHER ->
          TypeFactory.defaultInstance()
              .constructCollectionType(List.class, declared.containedTypeOrUnknown(0));
    };
  }

  static @Nullable Object valueOf(@Nullable Object returned, ToolCall call) throws Exception {
    if (returned == null) {
      return null;
    }
    Way way = WAYS.get(returned.getClass());
    return switch (way) {
      case NONE -> returned;
      case STAGE ->
          valueOf(await(((CompletionStage<?>) returned).toCompletableFuture(), call), call);
      case FUTURE -> valueOf(await((Future<?>) returned, call), call);
      case FLOW -> collect((Flow.Publisher<?>) returned, call);
      case PUBLISHER -> collect(ReactiveStreams.toFlow(returned), call);
      case MONO ->
          valueOf(
              collect(ReactiveStreams.toFlow(returned), call).stream().findFirst().orElse(null),
              call);
    };
  }

  private static <T> T await(Future<T> future, ToolCall call) throws Exception {
    try {
      return future.get(call.timeout(FOR_EVER).toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      // Another thread's interruption stays wrapped, or it would pass for this call's.
      throw e.getCause() instanceof Exception cause && !(cause instanceof InterruptedException)
          ? cause
          : e;
    } catch (TimeoutException e) {
      throw new ToolException(
          Verdict.TIMEOUT,
          "The caller's time limit passed while the tool ran. It may still have had an effect.");
    } finally {
      future.cancel(true);
    }
  }

  private static List<Object> collect(Flow.Publisher<?> publisher, ToolCall call) throws Exception {
    Items items = new Items();
    publisher.subscribe(items);
    return await(items.all, call);
  }

  private static final class Items implements Flow.Subscriber<Object> {
    final CompletableFuture<List<Object>> all = new CompletableFuture<>();
    private final List<Object> items = new ArrayList<>();

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Cancelling has no outcome.
    public void onSubscribe(Flow.Subscription subscription) {
      all.whenComplete((done, failure) -> subscription.cancel());
      subscription.request(MAX_ITEMS + 1L);
    }

    @Override
    public void onNext(Object item) {
      if (items.size() < MAX_ITEMS) {
        items.add(item);
      } else {
        onError(
            new ToolException(
                Verdict.LIMIT_EXCEEDED, "The tool ran, but gave over " + MAX_ITEMS + " items."));
      }
    }

    @Override
    public void onError(Throwable failure) {
      all.completeExceptionally(failure);
    }

    @Override
    public void onComplete() {
      all.complete(items);
    }
  }

  /** A class of its own, which is loaded only if the host has that API. */
  private static final class ReactiveStreams {
    private ReactiveStreams() {}

    static Flow.Publisher<?> toFlow(Object publisher) {
      return FlowAdapters.toFlowPublisher((Publisher<?>) publisher);
    }
  }
}
