package io.triloop.reports.result;

/**
 * Something that the profile names but this machine could not run.
 *
 * @param what such as {@code database} or {@code loop-cluster}
 * @param why and what it would take
 */
public record NotRun(String what, String why) {}
