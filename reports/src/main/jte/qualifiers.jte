@import io.triloop.reports.document.Cell
@import io.triloop.reports.result.Flags
@param Cell cell
@if(!cell.detail().isEmpty())<small>${cell.detail()}</small>@endif<%--
--%>@for(var flag : cell.flags())<span class="flag" title="${Flags.meaning(flag)}">${flag}</span>@endfor