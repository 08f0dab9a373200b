package dev.toolrack.examples.boot;

import dev.toolrack.Caller;
import dev.toolrack.ToolException;
import dev.toolrack.ToolMethod;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** An ordinary service, with one more annotation. */
@Service
class Bookings {
  private static final int CAPACITY = 10;

  private final JdbcClient database;

  record Booking(String bookedBy, int seatsLeft) {}

  Bookings(JdbcClient database) {
    this.database = database;
  }

  @ToolMethod(description = "Books seats for tonight's show.")
  @PreAuthorize("hasAuthority('SCOPE_book')")
  @Transactional
  public Booking book(@Min(1) @Max(9) int seats, @Email String contact, Caller caller) {
    database
        .sql("INSERT INTO booking VALUES (?, ?, ?)")
        .params(caller.id(), contact, seats)
        .update();
    int left =
        CAPACITY - database.sql("SELECT SUM(seats) FROM booking").query(Integer.class).single();
    if (left < 0) {
      throw new ToolException("Only " + (left + seats) + " seats are left.");
    }
    return new Booking(caller.id(), left);
  }
}
