package io.triloop.stream;

/**
 * A stage that is written to and read from. Writes wait while 16 items or 64 KiB of output are
 * unread. An error on either side destroys both.
 */
public interface Transform<I, O> extends WriteStream<I>, ReadStream<O> {}
