package dev.toolrack.jdbc;

import static dev.toolrack.jdbc.Racks.echo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.StoreException;
import dev.toolrack.Toolrack;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test begins with a database whose schema {@code public} has a store. */
class SearchPathTest {
  private static final AtomicInteger DATABASES = new AtomicInteger();

  @AutoClose private final Warnings warnings = new Warnings();
  private Place plain;

  @BeforeEach
  void createAStoreInPublic() {
    String name = "paths" + DATABASES.incrementAndGet();
    new Place(Cluster.get().url("postgres")).execute("CREATE DATABASE " + name);
    plain = new Place(Cluster.get().url(name));
    add(plain, "common");
  }

  private Place withPath(String path) {
    return new Place(plain.url() + "&currentSchema=" + path);
  }

  private static void add(Place place, String tool) {
    try (Toolrack rack = Racks.on(place.open())) {
      rack.tools().register(echo(tool, "hi"));
    }
  }

  private static List<String> tools(Place place) {
    try (Toolrack rack = Racks.on(place.open())) {
      return Racks.names(rack.view());
    }
  }

  @Test
  void theFirstSchemaGetsAStoreOfItsOwn() {
    plain.execute("CREATE SCHEMA tenant");

    add(withPath("tenant,public"), "own");

    assertThat(tools(withPath("Tenant,public"))).containsExactly("own");
    assertThat(tools(plain)).containsExactly("common");
    assertThat(warnings.lines).singleElement().asString().contains("currentSchema=public");
  }

  @Test
  void aSchemaMayHaveAnyName() {
    plain.execute("CREATE SCHEMA \"A, \"\"b\"\"?@\"");
    Place odd = withPath("%22A,%20%22%22b%22%22%3F%40%22,public");

    add(odd, "own");

    assertThat(tools(odd)).containsExactly("own");
  }

  @Test
  void aStoreInPublicStaysInUseWhenItsUserIsGivenASchema() {
    plain.execute("CREATE SCHEMA toolrack");

    assertThat(tools(plain)).containsExactly("common");
  }

  @Test
  void aStoreInTheUsersSchemaComesBeforeOneInPublic() {
    plain.execute("CREATE SCHEMA toolrack");
    add(withPath("toolrack"), "own");

    assertThat(tools(plain)).containsExactly("own");
  }

  @Test
  void aMissingSchemaDoesNotOpenTheNextOnesStore() {
    assertThatThrownBy(withPath("tenatn,public")::open)
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("schema tenatn does not exist");
  }

  @Test
  void aNodeWhoseTablesAreGoneDoesNotTurnToAnotherStore() {
    plain.execute("CREATE SCHEMA tenant");
    try (Toolrack rack = Racks.on(withPath("tenant,public").open())) {
      plain.execute("ALTER SCHEMA tenant RENAME TO away");

      assertThatThrownBy(() -> rack.tools().register(echo("own", "hi")))
          .isInstanceOf(StoreException.class);
    }
    assertThat(tools(plain)).containsExactly("common");
  }
}
