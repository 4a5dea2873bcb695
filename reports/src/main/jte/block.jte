@import io.triloop.reports.document.Block
@import io.triloop.reports.render.Html
@param Block block
@if(block instanceof Block.Prose prose)
  <p>${prose.text()}</p>
@elseif(block instanceof Block.Note note && !note.text().isEmpty())
  <p class="note">${note.text()}</p>
@elseif(block instanceof Block.Cautions cautions && !cautions.items().isEmpty())
  <ul class="cautions">
    @for(var item : cautions.items())
      <li>${item}</li>
    @endfor
  </ul>
@elseif(block instanceof Block.Bullets bullets && !bullets.items().isEmpty())
  <h3>${bullets.heading()}</h3>
  <ul>
    @for(var item : bullets.items())
      <li>${item}</li>
    @endfor
  </ul>
@elseif(block instanceof Block.Findings findings && !findings.byTopic().isEmpty())
  <dl class="findings">
    @for(var topic : findings.byTopic().entrySet())
      <dt>${topic.getKey()}</dt>
      <dd>
        @for(var sentence : topic.getValue())
          <span><b class="${sentence.colour()}">${sentence.opening()}</b>${sentence.rest()}</span>
        @endfor
      </dd>
    @endfor
  </dl>
@elseif(block instanceof Block.Facts facts)
  <dl class="facts">
    @for(var fact : facts.byName().entrySet())
      <div><dt>${fact.getKey()}</dt><dd>${fact.getValue()}</dd></div>
    @endfor
  </dl>
@elseif(block instanceof Block.Code code)
  <h3>${code.label()}</h3>
  <pre tabindex="0"><code>${code.text()}</code></pre>
@elseif(block instanceof Block.Charts charts && !charts.cards().isEmpty())
  <div class="cards">
    @for(var card : charts.cards())
      <figure class="card"><script type="application/json">$unsafe{Html.json(card)}</script></figure>
    @endfor
  </div>
@elseif(block instanceof Block.Fold fold)
  <details id="${fold.id()}">
    <summary>${fold.summary()}</summary>
    @for(var inner : fold.blocks())
      @template.block(block = inner)
    @endfor
  </details>
@elseif(block instanceof Block.Table table && !table.rows().isEmpty())
  @template.table(table = table)
@elseif(block instanceof Block.Verdicts verdicts)
  @template.verdicts(verdicts = verdicts)
@endif
