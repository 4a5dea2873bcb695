@import io.triloop.reports.document.Section
@param Section section
<section id="${section.id()}">
<h2>${section.title()}</h2>
@if(!section.lead().isEmpty())
  <p class="lead">${section.lead()}</p>
@endif
@for(var block : section.blocks())
  @template.block(block = block)
@endfor
</section>
