// Choosing a deal by seed or by cards. After an error, what was typed stays.

import { $, sentence, withCode } from "./dom.js";
import { ask } from "./server.js";

const showError = (error) => $("deal-error").replaceChildren(...withCode(sentence(error.message)));

/** `deal` takes the choice, and fails if the server refuses it. */
export function chooseDeal(game, deal) {
  $("deal-error").textContent = "";
  $("reveal-seed").onclick = async () => {
    try {
      const { seed } = await ask(`/page/games/${game}/seed`);
      if (seed === null) throw new Error("this game came from a save or from pasted cards, so it has no seed");
      $("deal-seed").value = seed;
      $("deal-cards").value = "";
    } catch (error) {
      showError(error);
    }
  };
  $("deal-form").onsubmit = async (event) => {
    event.preventDefault();
    const [seed, cards] = [$("deal-seed").value.trim(), $("deal-cards").value.trim()];
    try {
      if (!seed === !cards) throw new Error(`give a seed or the cards${seed ? ", not both" : ""}`);
      const [, number, winnable] = seed.match(/^(.*?)\s*(winnable)?$/i);
      await deal(seed ? { seed: number, winnable: Boolean(winnable) } : { cards });
      $("deal-form").reset();
      $("deal-dialog").close();
    } catch (error) {
      showError(error);
    }
  };
  $("deal-dialog").showModal();
}

$("deal-cancel").onclick = () => $("deal-dialog").close();
