// Builds the inputs of a form or a command. Each comes as an element and a function that reads its answers.

import { h } from "./dom.js";
import { suggestions } from "./suggestions.js";

const LARGEST_FILE = 10 * 2 ** 20;

/** `suggest` asks the bot for the choices that fit what is typed. */
export function input(field, suggest) {
  const common = { name: field.key, required: field.required };
  const [control, read, list] = BY_KIND[field.kind](field, common, suggest);
  const title = h("span", { className: field.required ? "required" : "" }, field.label);
  const label = h("label", {}, title, field.description && h("small", {}, field.description), control);
  return { element: h("div", { className: "field" }, label, list), read };
}

const BY_KIND = { text, paragraph: text, number, choice, file };

function text(field, common, suggest) {
  const limits = { minLength: field.least, maxLength: field.most, placeholder: field.placeholder, value: field.value };
  const [tag, shape] = field.kind === "paragraph" ? ["textarea", { rows: 5 }] : ["input", { autocomplete: "off" }];
  const control = h(tag, { ...common, ...limits, ...shape });
  return field.suggests ? suggesting(field, control, suggest) : [control, () => [control.value]];
}

function number(field, common) {
  const control = h("input", { ...common, type: "number", min: field.least, max: field.most, value: field.value });
  return [control, () => [control.value]];
}

/** As in Discord, the box shows a choice's name and the bot gets its value. */
function suggesting(field, control, suggest) {
  const list = h("ul", { id: `choices-${field.key}`, className: "suggestions", role: "listbox", hidden: true });
  let taken;
  const offer = suggestions(control, list, (picked) => {
    taken = picked;
    control.value = picked.label;
  });
  control.setAttribute("role", "combobox");
  control.setAttribute("aria-controls", list.id);
  control.oninput = control.onfocus = async () => {
    const typed = control.value;
    const choices = await suggest(field.key, typed).catch(() => []);
    if (control.value === typed && control === document.activeElement) offer(choices);
  };
  return [control, () => [taken?.label === control.value ? taken.value : control.value], list];
}

function choice(field, common) {
  const several = field.many && field.most > 1;
  const options = field.choices.map((each) => {
    return h("option", { value: each.value, selected: each.default || each.value === field.value }, each.label);
  });
  const none = !several && h("option", { value: "" }, field.required ? "Choose one" : "Not set (optional)");
  const control = h("select", { ...common, multiple: several }, none, options);
  return [control, () => [...control.selectedOptions].map((option) => option.value)];
}

function file(field, common) {
  const control = h("input", { ...common, type: "file" });
  return [control, () => Promise.all([...control.files].map(upload))];
}

function upload(chosen) {
  if (chosen.size > LARGEST_FILE) throw new Error(`${chosen.name} is over 10 MiB, which Discord wouldn't take.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: chosen.name, data: reader.result.split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${chosen.name} can't be read. Choose it again.`));
    reader.readAsDataURL(chosen);
  });
}
