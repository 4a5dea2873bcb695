package io.triloop.loop;

/**
 * The worker pool at one moment.
 *
 * @param size the most threads that it runs
 * @param running jobs that have a thread
 * @param queued jobs that wait for one
 */
public record PoolStatus(int size, int running, int queued) {
  /** Tells whether no job is running or waiting. */
  public boolean isIdle() {
    return running == 0 && queued == 0;
  }
}
