@import io.triloop.reports.document.Document
@import io.triloop.reports.document.Section
@import io.triloop.reports.render.Html
@param Document document
!{var suites = document.sections().stream().filter(s -> s.kind() == Section.Kind.SUITE).toList();}
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<link rel="icon" href="data:,">
<title>${document.title()} · Triloop</title>
<style>$unsafe{Html.asset("report.css")}</style>
<script>$unsafe{Html.asset("theme.js")}</script>
</head>
<body>
<a class="skip" href="#report">Skip to the report</a>
<aside>
  <div class="brand">
    <svg viewBox="0 0 34 32" aria-hidden="true"><circle class="loop" cx="17" cy="10.5" r="8"/><circle class="reactor" cx="10.5" cy="21.5" r="8"/><circle class="vthread" cx="23.5" cy="21.5" r="8"/></svg>
    <b>Triloop</b>
    <button type="button" id="theme" aria-pressed="false">Dark</button>
    <button type="button" id="menu" aria-expanded="false" aria-controls="contents">Contents</button>
  </div>
  <nav id="contents" aria-label="Contents">
    @for(var group : Html.contents(document).entrySet())
      <p>${group.getKey()}</p>
      @for(var section : group.getValue())
        <a href="#${section.id()}">${section.title()}</a>
      @endfor
    @endfor
  </nav>
</aside>
<main id="report">
  <header>
    <h1>${document.title()}</h1>
    <ul class="facts-line">
      @for(var fact : document.facts())
        <li>${fact}</li>
      @endfor
    </ul>
  </header>
  <noscript><p class="note">The charts need JavaScript. The tables do not.</p></noscript>
  @for(var section : document.sections())
    @if(section.kind() != Section.Kind.SUITE)
      @template.section(section = section)
    @elseif(section == suites.getFirst())
      <div class="filter">
        <input type="search" id="filter" placeholder="Filter by class, method or parameter" aria-label="Filter the benchmarks">
        <span id="matches" role="status"></span>
      </div>
      <div id="suites">
        @template.section(section = section)
      </div>
      <%-- A browser neither styles nor lays out a template, so thousands of rows cost little. --%>
      @for(var suite : suites)
        <template data-id="${suite.id()}" data-keywords="${suite.keywords()}">
          @if(suite != section)
            @template.section(section = suite)
          @endif
        </template>
      @endfor
      <button type="button" id="more" hidden>Show more</button>
    @endif
  @endfor
  <footer>Made by Triloop. Every figure is in results.csv at full precision.</footer>
</main>
<script>$unsafe{Html.asset("echarts.min.js")}</script>
<script>$unsafe{Html.asset("charts.js")}</script>
<script>$unsafe{Html.asset("cards.js")}</script>
<script>$unsafe{Html.asset("page.js")}</script>
</body>
</html>
