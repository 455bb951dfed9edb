// A form opens ready to be typed over, and is sent even if the page is busy.
import { $, isBusy, status, whenIdle } from "./simcord.js";

$("#modal-root").addEventListener("focusin", ({ target, relatedTarget }) => {
  if (!target.matches(".modal-close") || relatedTarget?.closest(".modal-dialog")) return;
  const field = $(".modal-body :is(input, textarea)");
  field?.focus();
  field?.select();
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches(".modal-dialog, #channel-composer") || !isBusy()) return;
  event.preventDefault();
  event.stopPropagation();
  const twice = ["modal_submit", "run_command", "send_message"].includes(status().pendingAction.kind);
  if (!twice) whenIdle(() => ($(".modal-dialog") ?? $("#channel-composer")).requestSubmit());
}, true);
