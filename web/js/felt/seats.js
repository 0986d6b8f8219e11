/** One seat: who sits there, their cards, and what they have. */

/** @import {Person, Seat} from "../types.js" */

import { drawing, fill, make, named, unspoken, write } from "../dom.js";
import { word } from "../store.js";
import { counter, drawAmount, drawHand, isFaceUp } from "./pieces.js";

const LONG_NAME = 11;

export class SeatView {
  /**
   * @param {number} number
   * @param {Person} person
   */
  constructor(number, person) {
    this.number = number;
    this.hand = make("span", "hand");
    this.amount = make("span", "amount");
    this.count = unspoken(make("span", "count"));
    this.note = make("span", "note");
    this.total = make("span", "total");
    this.badge = make("span", "badge");
    const place = make("span", "place", counter(person), this.hand, this.total);
    place.dataset.spot = `seat-${number}`;
    const level = person.is_bot && person.mark && make("small", "level", person.mark);
    const plate = make("span", "plate", named(person.name, "name"), level, this.amount, this.badge);
    this.element = make("li", "seat", plate, place, this.note, this.count);
    this.element.classList.toggle("absent", Boolean(person.is_absent));
    this.element.classList.toggle("long", person.name.length > LONG_NAME);
    this.absence = person.is_absent ? person.mark : "";
  }

  /**
   * @param {Seat} seat
   * @param {boolean} isLive
   */
  draw(seat, isLive) {
    const { amount, cards = [], note, total, tone = "plain", is_dealer, has_won } = seat;
    const { element, hand } = this;
    element.dataset.tone = tone;
    element.classList.toggle("holding", cards.length > 0);
    element.classList.toggle("in-play", Boolean(seat.is_in_play));
    element.classList.toggle("winner", Boolean(has_won));
    element.classList.toggle("noted", Boolean(note));
    element.classList.toggle("paid", Boolean(amount));
    drawAmount(this.amount, amount);
    write(this.count, amount ? String(amount.count) : "");
    write(this.note, note || this.absence);
    const badge = has_won ? "crown" : is_dealer ? "dealer" : "";
    if (badge || this.badge.firstChild) fill(this.badge, badge && drawing(badge, word(badge)));
    write(this.total, total);
    element.classList.toggle("totalled", Boolean(total));
    // A crowded seat has room for one card: the last that still counts.
    const telling = cards.filter((card) => isFaceUp(card) && card.tone !== "faded").pop();
    element.classList.toggle("showing", Boolean(telling));
    drawHand(hand, cards, isLive).forEach((holder, index) => {
      holder.dataset.spot = `seat-${this.number}/${index}`;
      holder.classList.toggle("telling", cards[index] === telling);
    });
  }
}
