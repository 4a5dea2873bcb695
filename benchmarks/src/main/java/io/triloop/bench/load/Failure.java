package io.triloop.bench.load;

import java.util.Locale;

/** Why a request got no right response. */
public enum Failure {
  /** Sent, but not answered in time. */
  TIMED_OUT,
  /** Never sent: no connection came free in time. */
  UNSENT,
  /** Its connection could not be made. */
  REFUSED,
  /** Its connection was closed or reset before the response ended. */
  CLOSED,
  /** The response was malformed, or had the wrong status or body. */
  WRONG;

  String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
