/** What a real policy-server sent (see record.ts), replayed as it runs a module: on a new instance each time. */
import { expect, it } from "vitest";
import { PolicyModule, packModuleNames } from "../../host/runtime/module.ts";
import { WapcGuest } from "../../host/runtime/wapc.ts";
import recorded from "./recorded.json";

/** The rules that deny and that warn, by module. Any other module has nothing to say. */
const EXPECTED = {
  "sound pod": {},
  "privileged pod with a generated name": {
    all: [["privileged-container"], []],
    "pod-security": [["privileged-container"], []],
  },
  "deployment on the host's network": {
    all: [[], ["image-tag-latest", "host-network"]],
    "pod-security": [["host-network"], []],
  },
  "update to a moving tag": { all: [[], ["image-tag-latest"]] },
  "privileged ephemeral container": {
    all: [["privileged-container"], []],
    "pod-security": [["privileged-container"], []],
  },
  "deletion of a privileged pod": {},
  "sound RayCluster": {},
  "RayCluster with too much shared memory": {
    all: [["ray-shm-exceeds-memory-limit"], []],
    kuberay: [["ray-shm-exceeds-memory-limit"], []],
  },
};

const modules = packModuleNames().map((name) => PolicyModule.load(name));
const rulesIn = (text = "") => [...text.matchAll(/^(?:- )?([a-z-]+): /gm)].map(([, rule]) => rule);

it.each(Object.entries(recorded))("answers a %s", (name, payload) => {
  for (const module of modules) {
    const { accepted, message, warnings } = JSON.parse(new WapcGuest(module).call("validate", payload));
    const [denying, warning] = EXPECTED[name][module.label] ?? [[], []];
    expect([accepted, rulesIn(message), rulesIn(warnings?.join("\n"))], module.label).toEqual([
      denying.length === 0,
      denying,
      warning,
    ]);
  }
});
