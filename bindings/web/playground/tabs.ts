// Tabs over the panels of a section, each of which has its label in `data-tab`.

import { button, find } from "./dom.js";
import { recall, remember } from "./storage.js";

export class Tabs {
  private readonly panels: HTMLElement[];
  private readonly tabs: HTMLButtonElement[];
  /** The id of the panel that shows. */
  current = "";

  constructor(
    private readonly section: HTMLElement,
    private readonly onShow: () => void = () => {},
  ) {
    this.panels = [...section.querySelectorAll<HTMLElement>("[data-tab]")];
    this.tabs = this.panels.map((panel) => {
      const tab = button(panel.dataset.tab, () => this.show(panel.id), {
        role: "tab",
        id: `${panel.id}-tab`,
      });
      tab.setAttribute("aria-controls", panel.id);
      panel.setAttribute("aria-labelledby", tab.id);
      panel.role = "tabpanel";
      return tab;
    });
    const list = find("[role=tablist]", section);
    list.append(...this.tabs);
    list.onkeydown = (event) => this.move(event);
    this.select((this.panels.find((it) => it.id === recall(section.id)) ?? this.panels[0]).id);
  }

  show(id: string): void {
    this.select(id);
    remember(this.section.id, id);
    this.onShow();
  }

  private select(id: string): void {
    this.current = id;
    this.panels.forEach((panel, place) => {
      panel.hidden = panel.id !== id;
      Object.assign(this.tabs[place], {
        ariaSelected: String(!panel.hidden),
        tabIndex: panel.hidden ? -1 : 0,
      });
    });
  }

  private move(event: KeyboardEvent): void {
    const place = this.panels.findIndex((it) => it.id === this.current);
    const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const wrapped = (next + this.tabs.length) % this.tabs.length;
    this.show(this.panels[wrapped].id);
    this.tabs[wrapped].focus();
  }
}
