@import io.triloop.reports.document.Cell
@param Cell cell
@if(!cell.badge().isEmpty())<span class="badge ${cell.tone().css()}">${cell.badge()}</span>@endif