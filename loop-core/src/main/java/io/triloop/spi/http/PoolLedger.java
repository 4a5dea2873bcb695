package io.triloop.spi.http;

import io.triloop.http.ClientOptions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A pool's books, and the only state that its users share: which connections {@code C} are idle,
 * how many are open, and which requests {@code W} wait. Each method only counts and returns what is
 * to be done, so the lock is never held across a callback or I/O.
 */
public final class PoolLedger<C, W> {
  private static final int LONGEST_SEARCH = 32;

  /** What a request that found no idle connection is to do. */
  public enum Verdict {
    TAKE_IDLE,
    OPEN,
    WAIT,
    REFUSED
  }

  private final class Account {
    /** The latest first, so that spare connections grow old and close. */
    final ArrayDeque<C> idle = new ArrayDeque<>();

    final SequencedSet<W> waiting = new LinkedHashSet<>();

    /** Connecting, busy or idle. */
    int open;
  }

  private final ClientOptions options;
  private final Map<Origin, Account> accounts = new HashMap<>();
  private volatile boolean closed;

  public PoolLedger(ClientOptions options) {
    this.options = options;
  }

  /** Takes an idle connection, a {@code preferred} one if that is near the front. */
  synchronized @Nullable C takeIdle(Origin origin, Predicate<C> preferred) {
    Account account = accounts.get(origin);
    if (account == null) {
      return null;
    }
    Iterator<C> candidates = account.idle.iterator();
    for (int seen = 0; seen < LONGEST_SEARCH && candidates.hasNext(); seen++) {
      C candidate = candidates.next();
      if (preferred.test(candidate)) {
        candidates.remove();
        return candidate;
      }
    }
    return account.idle.pollFirst();
  }

  public synchronized Verdict enqueue(Origin origin, W request) {
    Account account = accounts.computeIfAbsent(origin, unused -> new Account());
    if (!account.idle.isEmpty()) {
      return Verdict.TAKE_IDLE;
    }
    if (account.open < options.maxConnections()) {
      account.open++;
      return Verdict.OPEN;
    }
    if (account.waiting.size() >= options.maxWaiting()) {
      return Verdict.REFUSED;
    }
    account.waiting.add(request);
    return Verdict.WAIT;
  }

  public synchronized void leave(Origin origin, W request) {
    Account account = accounts.get(origin);
    if (account != null) {
      account.waiting.remove(request);
    }
  }

  /** Returns the request that now has the connection, or null if it has become idle. */
  synchronized @Nullable W release(Origin origin, C connection) {
    Account account = accountOfOpen(origin);
    if (!account.waiting.isEmpty()) {
      return account.waiting.removeFirst();
    }
    account.idle.addFirst(connection);
    return null;
  }

  synchronized boolean removeIdle(Origin origin, C connection) {
    return accountOfOpen(origin).idle.removeLastOccurrence(connection);
  }

  synchronized List<C> drainIdle(Origin origin) {
    Account account = accounts.get(origin);
    if (account == null) {
      return List.of();
    }
    List<C> idle = List.copyOf(account.idle);
    account.idle.clear();
    return idle;
  }

  /** Counts a connection out, and returns the request that may open one in its place, if any. */
  public synchronized @Nullable W vacate(Origin origin, @Nullable C connection) {
    Account account = accountOfOpen(origin);
    account.idle.removeLastOccurrence(connection);
    if (!account.waiting.isEmpty()) {
      return account.waiting.removeFirst();
    }
    if (--account.open == 0) {
      accounts.remove(origin);
    }
    return null;
  }

  /** Removes and returns every idle connection. */
  synchronized List<C> close() {
    closed = true;
    List<C> idle = new ArrayList<>();
    accounts.keySet().forEach(origin -> idle.addAll(drainIdle(origin)));
    return idle;
  }

  boolean isClosed() {
    return closed;
  }

  private Account accountOfOpen(Origin origin) {
    return Objects.requireNonNull(accounts.get(origin));
  }
}
