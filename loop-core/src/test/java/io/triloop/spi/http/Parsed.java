package io.triloop.spi.http;

import java.util.List;

/**
 * What a parser made of some input.
 *
 * @param messages each complete one, as its start line, its headers and its body
 * @param refused whether the parser then gave up
 */
record Parsed(List<String> messages, boolean refused) {}
