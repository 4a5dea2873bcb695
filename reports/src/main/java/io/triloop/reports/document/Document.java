package io.triloop.reports.document;

import java.util.ArrayList;
import java.util.List;

/**
 * A whole report.
 *
 * @param facts a few words each on when and where it was measured
 */
public record Document(String title, List<String> facts, List<Section> sections) {

  /** This report as one of several in a page: its headings name it, and its facts move inside. */
  public Document labelled(String label) {
    List<Section> named = new ArrayList<>();
    for (Section s : sections) {
      String lead =
          named.isEmpty() ? Words.join(" ", s.lead(), String.join(" · ", facts)) : s.lead();
      named.add(
          new Section(
              s.kind(),
              s.id(),
              label,
              s.title() + " (" + label + ")",
              lead,
              s.keywords(),
              s.blocks()));
    }
    return new Document(title, List.of(label), named);
  }
}
