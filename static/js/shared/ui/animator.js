/** One animation at a time: a new one takes the place of the last. */
export class Animator {
  #frame = 0;

  /**
   * @param {number} milliseconds
   * @param {(share: number) => void} step is given the share of the time gone, and last of all 1
   */
  run(milliseconds, step) {
    this.stop();
    const began = performance.now();
    const tick = () => {
      const share = milliseconds ? Math.min(1, (performance.now() - began) / milliseconds) : 1;
      if (share < 1) this.#frame = requestAnimationFrame(tick);
      step(share);
    };
    tick();
  }

  stop() {
    cancelAnimationFrame(this.#frame);
  }
}
