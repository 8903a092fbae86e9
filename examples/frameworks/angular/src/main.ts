import {
  afterNextRender,
  Component,
  CUSTOM_ELEMENTS_SCHEMA,
  DestroyRef,
  type ElementRef,
  inject,
  provideZonelessChangeDetection,
  signal,
  viewChild,
} from "@angular/core";
import { bootstrapApplication } from "@angular/platform-browser";
import type { TenkaRoomEvents } from "tenka-relay/element";
import { mountTenka, type TenkaTableHandle } from "tenka-relay/ui";
import "tenka-relay/element/define";

@Component({
  selector: "app-root",
  schemas: [CUSTOM_ELEMENTS_SCHEMA],
  template: `
    <p>Moves on this device: <output id="moves">{{ moves() }}</output></p>
    <div #local></div>
    <p>Moves in the room: <output id="room-moves">{{ roomMoves() }}</output></p>
    @if (link) {
      <tenka-room [room]="link" (tenka-move)="count($event)"></tenka-room>
    }
  `,
})
class App {
  readonly link = decodeURIComponent(location.hash.slice(1));
  readonly moves = signal(0);
  readonly roomMoves = signal(0);
  private readonly local = viewChild.required<ElementRef<HTMLElement>>("local");

  constructor() {
    const life = inject(DestroyRef);
    afterNextRender(() => {
      const table: TenkaTableHandle = mountTenka(this.local().nativeElement, {
        players: ["Ann", "Ben", "Cho"],
        computers: [true, false, true],
        rounds: 10,
        seed: 2026,
        onChange: (game) => this.moves.set(game.moves.length),
      });
      life.onDestroy(table.destroy);
    });
  }

  count(event: Event) {
    this.roomMoves.set((event as CustomEvent<TenkaRoomEvents["move"]>).detail.at + 1);
  }
}

bootstrapApplication(App, { providers: [provideZonelessChangeDetection()] });
