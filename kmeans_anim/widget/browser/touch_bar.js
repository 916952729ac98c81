// Buttons that stand in for the keyboard. The style sheet shows them only on a touch screen.

function element(tag, className = "", text = "") {
  const made = document.createElement(tag);
  made.className = className;
  made.textContent = text;
  return made;
}

function selectOf(choices) {
  const select = element("select");
  for (const [value, label] of choices) {
    select.add(new Option(label, value));
  }
  return select;
}

function touchBar(setup, pressKey, pickTool) {
  const bar = element("div", "kmeans-anim-touch-bar");
  for (const [key, label] of setup.buttons) {
    const button = element("button", "", label);
    button.addEventListener("click", () => pressKey(key));
    bar.append(button);
  }

  const tools = selectOf(setup.tools);
  tools.addEventListener("change", () => pickTool(tools.value));

  const menu = selectOf([["", setup.more], ...setup.menu]);
  menu.addEventListener("change", () => {
    pressKey(menu.value);
    menu.value = "";
  });
  bar.append(tools, menu);
  return bar;
}
