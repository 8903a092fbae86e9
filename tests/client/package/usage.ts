// Type-checked in a project that has the package. Each expected error shows that a type is more than `any`.
import { createElement } from "react";
import { marksFor, NO_CHOICE, playTenka, startTenka, type TenkaGame } from "tenka-relay";
import { tenkaDressing } from "tenka-relay/dressing";
import { TenkaRoom as RoomTag, TenkaTable as TableTag } from "tenka-relay/element";
import "tenka-relay/element/define";
import * as react from "tenka-relay/react";
import { connectRoom } from "tenka-relay/relay";
import { TENKA_SHAPES } from "tenka-relay/shapes";
import { mountTenka, type TenkaTableHandle } from "tenka-relay/ui";
import * as vue from "tenka-relay/vue";
import { h } from "vue";

const game = startTenka(10, ["Ann", "Ben"], 1) as TenkaGame;
// @ts-expect-error
playTenka(game, { kind: "fly" });
// @ts-expect-error
TENKA_SHAPES.width.length;

const handle: TenkaTableHandle = mountTenka(document.body, { dressing: tenkaDressing(), onChange: (g) => g.round });
handle.setLocale("ja");
// @ts-expect-error
handle.game().nothing;

class Mine extends TableTag {}
new Mine().newGame({ rounds: 10 });
new Mine().dressing = tenkaDressing();
// @ts-expect-error
new RoomTag().room = 7;

connectRoom({ relay: "/", room: "K7MQ2XHD" }).on("move", ({ at }) => at.toFixed());
// @ts-expect-error
connectRoom({ relay: "/" });

createElement(react.TenkaMap, { game, marks: marksFor(game, NO_CHOICE), style: { width: "100%" } });
createElement(react.TenkaTable, { rounds: 10, className: "wide", onChange: (g: TenkaGame) => g.round });
createElement(react.TenkaRoom, { room: "K7MQ2XHD", onYourTurn: ({ seat }) => seat.toFixed() });
// @ts-expect-error
createElement(react.TenkaTable, { rounds: "ten" });

h(vue.TenkaMap, { game, onTerritory: (territory: number) => territory });
h(vue.TenkaRoom, { room: "K7MQ2XHD", onOver: ({ winners }: { winners: number[] }) => winners });
// @ts-expect-error
h(vue.TenkaTable, { rounds: "ten" });
