// Listings: opening a line, and uploading by choosing or dropping a file.

function toggleLine(line) {
  if (!line.dataset.opens) return; // some of its bits are unknown, or it has not changed
  if (line.nextElementSibling?.matches(".opened")) {
    line.nextElementSibling.remove();
    line.classList.remove("marked");
    return;
  }
  const panel = document.createElement("div");
  panel.className = "opened";
  line.after(panel);
  line.classList.add("marked");
  htmx.ajax("GET", line.dataset.opens, { source: panel, target: panel, swap: "innerHTML" });
}

document.addEventListener("click", (event) => {
  const line = event.target.closest(".listing > .line, .side-by-side > .pair");
  const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!line || wantsNewTab || event.defaultPrevented || event.target.closest("a:not(.address)")) return;
  if (!event.target.closest("a") && !getSelection().isCollapsed) return;
  event.preventDefault();
  toggleLine(line);
});

if (!location.hash) document.querySelector(".line.marked")?.scrollIntoView({ block: "center" });

// A text that no link can hold is posted to its page.
function submit({ url, name, text }) {
  const form = Object.assign(document.createElement("form"), { method: "post", enctype: "multipart/form-data" });
  form.action = url;
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value: text }));
  document.body.appendChild(form).submit();
}

function upload(file) {
  const form = document.querySelector("form.upload");
  const progress = form?.querySelector("progress");
  const fail = (message) => {
    const place = form?.querySelector("[role=alert]") ?? document.getElementById("announcer");
    place.textContent = message;
    place.hidden = false;
    if (progress) progress.hidden = true;
    form?.reset();
  };
  if (form && file.size > form.dataset.limit * 2 ** 20) {
    return fail(`${file.name} is larger than the limit of ${form.dataset.limit} MiB.`);
  }
  const body = new FormData();
  body.append("file", file);
  const request = new XMLHttpRequest(); // unlike fetch, it reports how much has been sent
  request.open("POST", `${document.body.dataset.root}/files`);
  request.setRequestHeader("Accept", "application/json");
  request.responseType = "json";
  if (progress) {
    progress.hidden = false;
    form.querySelector("[role=alert]").hidden = true;
    request.upload.onprogress = (sent) => (progress.value = sent.loaded / sent.total);
    request.upload.onload = () => progress.removeAttribute("value");
  }
  request.onerror = () => fail(`${file.name} could not be sent.`);
  request.onload = () => {
    const { location: page, post, error } = request.response ?? {};
    if (!page && !post) return fail(error ?? `The server answered ${request.status}.`);
    if (progress) progress.hidden = true;
    form?.reset();
    if (page) location.assign(page);
    else submit(post);
  };
  request.send(body);
}

document.addEventListener("change", (event) => {
  if (event.target.matches("form.upload [type=file]") && event.target.files.length) upload(event.target.files[0]);
});

// On the diff page, two files fill both sides. One fills the side that it is dropped on, or else the first free one.
function chooseSides({ target, dataTransfer: { files } }) {
  const inputs = [...document.querySelectorAll(".side [type=file]")];
  const lone = target.closest(".side")?.querySelector("[type=file]") ?? inputs.find((input) => !input.files.length) ?? inputs[1];
  (files.length > 1 ? inputs : [lone]).forEach((input, at) => {
    const chosen = new DataTransfer();
    chosen.items.add(files[at]);
    input.files = chosen.files;
  });
  document.querySelector("details.sides")?.toggleAttribute("open", true);
}

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type !== "drop" || !event.dataTransfer.files.length) return;
    if (document.querySelector(".side")) chooseSides(event);
    else upload(event.dataTransfer.files[0]);
  });
}
