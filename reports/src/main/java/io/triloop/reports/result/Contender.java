package io.triloop.reports.result;

import org.jspecify.annotations.Nullable;

/**
 * One column of the comparison.
 *
 * @param id unique, and shown to the reader: {@code loop}, {@code vthread@21}, {@code loop-again}.
 *     Ids that differ only after an {@code @} are one contender on several JDKs.
 * @param runtime the family that gives it its colour: {@code loop}, {@code reactor}, {@code
 *     vthread}, or any other word
 * @param style of its handlers, such as {@code promise} or {@code blocking}
 * @param jdk its Java version, leading with the number ({@code 21.0.7 Temurin}); null if not Java
 * @param controlOf for a control, the id of the contender that it is held against
 */
public record Contender(
    String id,
    String runtime,
    Role role,
    String style,
    String description,
    @Nullable String jdk,
    @Nullable String controlOf) {

  /** Why a contender is in the race. */
  public enum Role {
    /** One of the three runtimes. These, and variants, compete for verdicts. */
    RUNTIME,
    /** A runtime set up another way, such as {@code loop-cluster}. */
    VARIANT,
    /** The same model without the shared API, which shows what the API costs. */
    NATIVE_CONTROL,
    /** A contender run a second time, which shows the machine's noise. */
    SELF_CONTROL,
    /** An outside server, for scale. */
    REFERENCE
  }
}
