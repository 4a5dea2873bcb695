@import io.triloop.reports.document.Block
@param Block.Verdicts verdicts
<%-- With many columns, each scenario's name gives up its column for a row. --%>
!{var wide = verdicts.columns().size() > 3;}
<div class="table verdicts${wide ? " wide" : ""}" tabindex="0"><table>
<thead><tr>
@if(!wide)<th scope="col">Scenario</th>@endif<th scope="col">Measure</th>
@for(var column : verdicts.columns())
  <th scope="col" class="runtime">@template.cell(cell = column)</th>
@endfor
</tr></thead>
@for(var group : verdicts.groups())
  <tbody>
  @if(wide)
    <tr><th scope="rowgroup" colspan="${verdicts.columns().size() + 1}" class="scenario">@template.cell(cell = group.scenario())</th></tr>
  @endif
  @for(var row : group.rows())
    <tr>
    @if(!wide && row == group.rows().getFirst())
      <th scope="rowgroup" rowspan="${group.rows().size()}" class="scenario">@template.cell(cell = group.scenario())</th>
    @endif
    <th scope="row">@template.cell(cell = row.measure())</th>
    @for(int i = 0; i < row.entries().size(); i++)
      <td>
      @for(var entry : row.entries().get(i))
        !{var figure = entry.figure();}
        <a class="entry ${figure.colour()} ${figure.tone().css()}" href="${figure.href()}">
          <span class="${entry.contender().equals(verdicts.columns().get(i).text()) ? "who same" : "who"}">${entry.contender()}</span>
          <b>${figure.text()}</b>@template.badge(cell = figure)
          <span class="bar"><i style="width:${Math.round(100 * entry.share())}%"></i></span>
          @template.qualifiers(cell = figure)
        </a>
      @endfor
      </td>
    @endfor
    </tr>
  @endfor
  </tbody>
@endfor
</table></div>
