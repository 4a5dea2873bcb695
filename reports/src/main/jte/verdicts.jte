@import io.triloop.reports.document.Block
@param Block.Verdicts verdicts
<div class="table verdicts" tabindex="0"><table>
<thead><tr>
<th scope="col">Scenario</th><th scope="col">Measure</th>
@for(var column : verdicts.columns())
  <th scope="col" class="runtime">@template.cell(cell = column)</th>
@endfor
</tr></thead>
@for(var group : verdicts.groups())
  <tbody>
  @for(var row : group.rows())
    <tr>
    @if(row == group.rows().getFirst())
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
