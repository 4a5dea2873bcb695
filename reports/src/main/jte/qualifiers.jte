@import io.triloop.reports.document.Cell
@param Cell cell
@if(!cell.detail().isEmpty())<small>${cell.detail()}</small>@endif<%--
--%>@for(var flag : cell.flags())<span class="flag">${flag}</span>@endfor