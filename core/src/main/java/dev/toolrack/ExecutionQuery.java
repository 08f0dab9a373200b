package dev.toolrack;

import java.time.Instant;
import java.util.Optional;

/**
 * What a {@link Store} is asked for when {@link Executions} are listed. A record must meet every
 * condition that is present.
 *
 * @param tenant the tenant's id; without one, every call matches
 * @param tool the tool's registered name
 * @param verdict how the call ended
 * @param caller the caller's id
 * @param since the earliest time to match
 * @param until the time that every match is before
 * @param olderThan the id that every match sorts before, in lower case
 * @param limit the most records to return
 */
public record ExecutionQuery(
    Optional<String> tenant,
    Optional<String> tool,
    Optional<Verdict> verdict,
    Optional<String> caller,
    Optional<Instant> since,
    Optional<Instant> until,
    Optional<String> olderThan,
    int limit) {}
