// Links Vega's modules into the parts of its interface that the page uses.
const vega = (() => {
  const loaded = new Map();
  function require(name) {
    if (!loaded.has(name)) {
      loaded.set(name, {});
      (vegaModules[name] ?? vegaModules[name.replace(/s$/, '')])(loaded.get(name), {}, require);
    }
    return loaded.get(name);
  }
  const kinds = ['vega-transforms', 'vega-view-transforms', 'vega-encode', 'vega-label'];
  Object.assign(require('vega-dataflow').transforms, ...kinds.map(require));
  return {parse: require('vega-parser').parse, View: require('vega-view').View,
          expressionFunction: require('vega-functions').expressionFunction};
})();
