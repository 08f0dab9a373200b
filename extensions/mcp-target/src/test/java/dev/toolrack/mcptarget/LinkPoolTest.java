package dev.toolrack.mcptarget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkPoolTest {
  private final LinkPool pool = new LinkPool();

  private LinkPool.Lease lease(String command, int secret) throws UpstreamFailure {
    return pool.lease(
        new LinkPool.Key(new LinkPool.Group(true, command), List.of(secret)),
        call -> {
          throw new AssertionError("a lease opens nothing");
        });
  }

  @Test
  void aFullGroupGivesUpAnIdleLinkAndNeverOneInUse() throws UpstreamFailure {
    List<LinkPool.Lease> held = new ArrayList<>();
    for (int secret = 0; secret < 16; secret++) {
      held.add(lease("files", secret));
    }
    assertThatThrownBy(() -> lease("files", 16)).hasMessageContaining("too many connections");
    assertThat(lease("other", 0)).isNotIn(held);

    held.get(3).close();
    assertThat(lease("files", 16)).isNotIn(held);
    assertThat(lease("files", 4)).isSameAs(held.get(4));
    assertThatThrownBy(() -> lease("files", 3)).hasMessageContaining("too many connections");
  }

  @Test
  void aClosedPoolGivesNoLink() {
    pool.close();
    assertThatThrownBy(() -> lease("files", 0)).hasMessageContaining("closed");
  }
}
