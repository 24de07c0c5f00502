// The part of node-diff3 that the page uses. After a change here, run `make bundle`.

export { diff3Merge } from "node-diff3";
