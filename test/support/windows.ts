/** Skips a test on Windows, with the reason in the report. */
import { IS_WINDOWS } from "../../scripts/support/install.ts";

export const needsBash = ({ skip }) => skip(IS_WINDOWS, "On Windows DSH has pwsh in place of bash.");

export const needsPosixFiles = ({ skip }) =>
  skip(
    IS_WINDOWS,
    "Windows has no file modes, refuses some names, and makes symbolic links only with a privilege.",
  );

export const needsSignals = ({ skip }) => skip(IS_WINDOWS, "On Windows a signal kills a process at once.");
