/** A durable store in SQLite or PostgreSQL. Start at {@link dev.toolrack.jdbc.JdbcStore}. */
@NullMarked
package dev.toolrack.jdbc;

import org.jspecify.annotations.NullMarked;
