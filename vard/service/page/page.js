const POLL_MILLISECONDS = 500;
const FORMATS = {
  vard: "XML that keeps the original spellings",
  unmarked: "the same kind of file, in modern spelling only",
  text: "plain text, in modern spelling only",
  tei: "TEI that keeps the original spellings",
  tsv: "a table of words",
  conllu: "CoNLL-U, with parts of speech and lemmas",
  vrt: "for CWB, with parts of speech and lemmas",
  "annotated-tei": "TEI with parts of speech and lemmas",
  "annotated-tsv": "a table with parts of speech and lemmas",
};

const part = (id) => document.getElementById(id);
let token = "";
let limits;

// The job's secret stays in this tab, where it outlasts a reload, and out of the address bar and the history.
const currentJob = () => sessionStorage.getItem("job");

async function ask(path, options = {}) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const answer = await fetch(`v1/${path}`, { ...options, headers }).catch(() => {
    throw new Error("The service does not answer. Is vard serve still running?");
  });
  if (answer.ok) return answer;
  const { detail } = await answer.json().catch(() => ({}));
  throw Object.assign(new Error(detail ?? `The service answered ${answer.status}.`), { status: answer.status });
}

function handled(action) {
  return async (event) => {
    event?.preventDefault();
    part("problem").textContent = "";
    try {
      await action(event);
    } catch (error) {
      if (error.status === 404) forgetJob();
      part("problem").textContent = error.message;
    }
  };
}

async function begin() {
  token = part("token").value.trim();
  let about;
  try {
    about = await (await ask("about")).json();
  } catch (error) {
    if (error.status !== 401) throw error;
    part("access").hidden = false;
    part("token").focus();
    if (token) throw new Error("That is not the token.");
    return;
  }
  limits = about.limits;
  part("format").replaceChildren(
    ...about.formats.map((name) => new Option(name in FORMATS ? `${name}: ${FORMATS[name]}` : name, name)),
  );
  part("threshold").value = about.threshold;
  part("terms").textContent =
    `Profile: ${about.profile}. Up to ${limits.upload_bytes / 1e6} MB at a time. ` +
    `Results are deleted after ${Math.ceil(limits.seconds_kept / 60)} minutes.`;
  part("access").hidden = true;
  part("order").hidden = false;
  await follow(currentJob());
}

async function send() {
  const files = [...part("files").files];
  if (files.reduce((size, file) => size + file.size, 0) > limits.upload_bytes) {
    throw new Error(`These files are larger than the limit of ${limits.upload_bytes / 1e6} MB. Send fewer, or a zip.`);
  }
  const body = new FormData();
  for (const file of files) body.append("files", file);
  for (const name of ["format", "threshold"]) body.append(name, part(name).value);
  part("send").disabled = true;
  try {
    const job = await (await ask("jobs", { method: "POST", body })).json();
    sessionStorage.setItem("job", job.id);
  } finally {
    part("send").disabled = false;
  }
  await follow(currentJob());
}

async function follow(id) {
  while (id && id === currentJob()) {
    const job = await ask(`jobs/${id}`).then(
      (answer) => answer.json(),
      (error) => {
        if (error.status !== 429 && id === currentJob()) throw error;
      },
    );
    if (job && id === currentJob() && show(job)) return;
    await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
  }
}

/** Says whether the job has ended. */
function show(job) {
  const hasEnded = job.state === "done" || job.state === "failed";
  part("job").hidden = false;
  part("progress").value = job.progress;
  part("progress").hidden = hasEnded;
  part("message").textContent = job.message;
  part("remarks").replaceChildren(
    ...[...job.failures, ...job.notices].map((textContent) =>
      Object.assign(document.createElement("li"), { textContent }),
    ),
  );
  part("download").hidden = job.state !== "done";
  part("delete").textContent = hasEnded ? "Delete" : "Stop";
  part("send").disabled = !hasEnded;
  return hasEnded;
}

async function download() {
  const href = URL.createObjectURL(await (await ask(`jobs/${currentJob()}/result`)).blob());
  Object.assign(document.createElement("a"), { href, download: "normalised.zip" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function deleteJob() {
  const id = currentJob();
  forgetJob();
  await ask(`jobs/${id}`, { method: "DELETE" });
}

function forgetJob() {
  sessionStorage.removeItem("job");
  part("job").hidden = true;
  part("send").disabled = false;
}

function takeDrop({ dataTransfer }) {
  if ([...dataTransfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory)) {
    throw new Error("That is a folder. Make a zip of it, and drop that.");
  }
  part("files").files = dataTransfer.files;
}

part("access").onsubmit = handled(begin);
part("order").onsubmit = handled(send);
part("download").onclick = handled(download);
part("delete").onclick = handled(deleteJob);
document.ondragover = (event) => event.preventDefault();
document.ondrop = handled(takeDrop);
handled(begin)();
