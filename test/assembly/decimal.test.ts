import { expect, it } from "vitest";
import { checkJson, folderWith } from "../support/cli.ts";
import { deployment } from "../support/rendering.ts";

const NUMBERS = [
  "0.0",
  "-0.0",
  "0e3",
  "0.5",
  "1e3",
  "1.5e+1",
  "150e-1",
  "1e-400",
  "1000.0",
  "12e45678",
  "4294967296000000001",
];

it("reads a number alike in pod-security, which has a parser of its own, and in all", () => {
  const files = NUMBERS.flatMap((number, index) => [
    [`user-${index}.yaml`, deployment(`user-${index}`, `securityContext: {runAsUser: ${number}}\n`)],
    [`port-${index}.yaml`, deployment(`port-${index}`, `ports: [{containerPort: 80, hostPort: ${number}}]\n`)],
  ]);
  const cwd = folderWith({ ...Object.fromEntries(files), "wardpack.yaml": "podSecurity: {level: restricted}\n" });
  const findings = (policy: string) =>
    checkJson(["--policy", policy, "--select", "root-user,host-port"], { cwd }).findings.map(
      ({ file, message }) => `${file} ${message}`,
    );
  expect(findings("pod-security")).toEqual(findings("all"));
  expect(findings("pod-security").length).toBeGreaterThan(5);
});
