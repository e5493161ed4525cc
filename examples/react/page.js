const { createElement: h } = require('react');
const { renderToString } = require('react-dom/server');

function Page({ name, items }) {
  return h('main', null, h('h1', null, `Hello, ${name}`), h('ul', null, ...items.map((item) => h('li', null, item))));
}

module.exports = (props) => renderToString(h(Page, props));
