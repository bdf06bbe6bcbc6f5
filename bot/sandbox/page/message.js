// Draws one message, in Discord's order: text, files, embeds, then buttons and menus.

import { pick } from "./dialogs.js";
import { avatar, emoji, h, withEmojis } from "./dom.js";
import { link, markdown } from "./markdown.js";
import { timestamp } from "./time.js";
import { act, addressOf, world } from "./world.js";

const BUTTON = 2;
const GROUP_MS = 7 * 60_000;

/** Returns whether the message goes without a heading, under the one before it. */
export function continues(message, before) {
  const apart = message.private || message.command || before?.private;
  return !apart && before?.author === message.author && new Date(message.sent) - new Date(before.sent) < GROUP_MS;
}

export const threadOf = (message) => world.rooms.find((room) => room.id === message.id);

/** `onTap` gets the control that was used, and what to tell the sandbox. */
export function draw(message, grouped, onTap) {
  const { command } = message;
  const thread = threadOf(message);
  const classes = ["message", grouped && "grouped", message.pings && "pings", message.private && "private"];
  const use = (element, control, values) => {
    const { custom_id, type } = control;
    onTap(element, { message: message.id, room: message.room, custom_id, component_type: type, values });
  };
  return h(
    "article",
    { className: classes.filter(Boolean).join(" "), tabIndex: -1, "data-id": message.id },
    command && h("p", { className: "cause" }, `${command.by} used `, h("span", { className: "mention" }, `/${command.name}`)),
    !grouped && heading(message),
    message.thinking && h("p", { className: "thinking" }, `${message.author} is thinking…`),
    message.content && h("div", { className: "text" }, markdown(message.content)),
    message.files.map(file),
    message.embeds.map(embed),
    message.rows.map((row) => h("div", { className: "row" }, row.map((each) => control(each, use)))),
    thread && h("a", { className: "thread", href: addressOf(thread.id) }, h("b", {}, thread.name), " Open the thread ›"),
    message.private && h(
      "p",
      { className: "only-you" },
      "Only you can see this · ",
      h("button", { className: "link", onclick: () => act("dismiss", { message: message.id }).catch(reportError) }, "Dismiss message"),
    ),
  );
}

function heading({ author, bot, sent }) {
  const tag = bot && h("span", { className: "tag" }, "APP");
  return h("p", { className: "heading" }, avatar(author, bot), h("b", {}, author), tag, timestamp(new Date(sent), "t", "sent"));
}

function file({ path, name, bytes, alt, size }) {
  if (!size) {
    const download = h("a", { href: path, download: name }, name);
    return h("p", { className: "file" }, download, h("small", {}, `${(bytes / 1000).toFixed(1)} kB`));
  }
  const picture = h("img", { src: path, alt, width: size[0], height: size[1], decoding: "sync" });
  const frame = h("a", { className: "picture", href: path, target: "_blank" }, picture);
  frame.style.setProperty("--shape", size[0] / size[1]);
  return frame;
}

function embed({ description, color }) {
  const box = h("div", { className: "embed text" }, markdown(description));
  box.style.borderLeftColor = `#${color.toString(16).padStart(6, "0")}`;
  return box;
}

function control(spec, use) {
  const known = { disabled: spec.disabled, "data-control": spec.custom_id };
  if (spec.type !== BUTTON) {
    const { field } = spec;
    const chosen = field.choices.filter((choice) => choice.default).map((choice) => choice.label).join(", ");
    const title = field.placeholder ?? "Make a selection";
    const onclick = ({ currentTarget }) => pick(title, field, (values) => use(currentTarget, spec, values));
    const className = chosen ? "menu chosen" : "menu";
    return h("button", { ...known, className, "aria-haspopup": "dialog", onclick }, h("span", {}, chosen || title));
  }
  const className = `button style-${spec.style}`;
  const face = [spec.emoji && emoji(spec.emoji), spec.label && h("span", {}, withEmojis(spec.label))];
  if (spec.url) return link(spec.url, { className }, face, h("span", { "aria-hidden": true }, "↗"));
  return h("button", { ...known, className, onclick: ({ currentTarget }) => use(currentTarget, spec) }, face);
}
