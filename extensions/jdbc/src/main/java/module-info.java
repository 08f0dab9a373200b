/** Keeps a rack's state in SQLite or PostgreSQL. */
module dev.toolrack.jdbc {
  requires transitive dev.toolrack;
  requires transitive java.sql;

  exports dev.toolrack.jdbc;
}
