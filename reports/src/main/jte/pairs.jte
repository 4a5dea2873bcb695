@param java.util.Map<String, String> pairs
@param String look
<dl class="${look}">
@for(var pair : pairs.entrySet())
  <div><dt>${pair.getKey()}</dt><dd>${pair.getValue()}</dd></div>
@endfor
</dl>
