@import io.triloop.reports.document.Cell
@param Cell cell
@if(!cell.colour().isEmpty())<i class="dot ${cell.colour()}"></i>@endif<%--
--%>@if(cell.href().isEmpty())${cell.text()}@else<a href="${cell.href()}">${cell.text()}@template.badge(cell = cell)</a>@endif<%--
--%>@if(cell.href().isEmpty())@template.badge(cell = cell)@endif<%--
--%>@template.qualifiers(cell = cell)