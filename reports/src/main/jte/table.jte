@import io.triloop.reports.document.Block
@param Block.Table table
!{var looks = java.util.stream.IntStream.range(0, table.columns().size()).mapToObj(i -> table.numeric(i) ? "number" : null).toList();}
@if(!table.caption().isEmpty())
  <h3>${table.caption()}</h3>
@endif
<div class="table" tabindex="0"><table>
<thead><tr>
@for(int i = 0; i < looks.size(); i++)
  <th scope="col" class="${looks.get(i)}">${table.columns().get(i)}</th>
@endfor
</tr></thead>
<tbody>
@for(var row : table.rows())
  <tr><th scope="row">@template.cell(cell = row.getFirst())</th>
  @for(int i = 1; i < looks.size(); i++)
    <td class="${looks.get(i)}">@template.cell(cell = row.get(i))</td>
  @endfor
  </tr>
@endfor
</tbody>
</table></div>
