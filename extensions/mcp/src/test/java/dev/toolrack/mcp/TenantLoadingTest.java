package dev.toolrack.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Store;
import dev.toolrack.StoreException;
import dev.toolrack.TenantStore;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TenantLoadingTest {
  private static final String LISTEN = "'notifications':{'toolsListChanged':true}," + StdioRig.META;

  private final CompletableFuture<Boolean> readable = new CompletableFuture<>();
  private final Semaphore reading = new Semaphore(0);
  @AutoClose final Toolrack rack = Toolrack.builder().store(slowStore()).build();
  @AutoClose final McpEndpoint endpoint = McpEndpoint.create(McpSettings.defaults());
  private final ToolView view = rack.tenant("acme").view();

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private Store slowStore() {
    Store store = Store.inMemory();
    TenantStore tenants =
        proxy(
            TenantStore.class,
            (self, method, arguments) -> {
              if (method.getName().equals("read")) {
                reading.release();
                if (!readable.join()) {
                  throw new StoreException("db.internal is down", null);
                }
              }
              return method.invoke(store.tenants(), arguments);
            });
    return proxy(
        Store.class,
        (self, method, arguments) ->
            method.getName().equals("tenants") ? tenants : method.invoke(store, arguments));
  }

  private PostedMessage listen() {
    return PostedMessage.stateless(endpoint, view, "subscriptions/listen", "", LISTEN);
  }

  @Test
  void dispatchingAndDisconnectingDoNotWaitForTheStore() throws Exception {
    PostedMessage abandoned = listen();
    reading.acquire();
    abandoned.disconnect.run();
    new PostedMessage(endpoint, view, Map.of(), StdioRig.request(1, "tools/call", "'name':'a'"))
        .disconnect.run();
    PostedMessage stream = listen();

    readable.complete(true);

    assertThat(stream.next().path("method").asText()).endsWith("acknowledged");
    rack.tools().register(Tool.builder("late").build(), call -> ToolResult.of(1));
    assertThat(stream.next().path("method").asText()).endsWith("list_changed");
  }

  @Test
  void aTenantThatCannotBeReadIsAnErrorThatInvitesARetry() throws Exception {
    readable.complete(false);

    for (PostedMessage refused :
        List.of(
            listen(),
            PostedMessage.stateless(endpoint, view, "tools/list", "", StdioRig.META),
            PostedMessage.stateless(endpoint, view, "tools/call", "a", StdioRig.META))) {
      assertThat(refused.status.get()).isEqualTo(503);
      assertThat(refused.next().path("error").toString())
          .contains("-31000", "cannot read its store")
          .doesNotContain("db.internal");
    }
  }
}
