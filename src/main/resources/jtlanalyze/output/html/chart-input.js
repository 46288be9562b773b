// Mouse, touch and keyboard input of a chart.

const MIN_DRAG_DISTANCE_PX = 8;

/** A hover or tap shows the values, a drag zooms to the range, and a pinch zooms and pans. */
function addPointerInput(view) {
  const { surface } = view;
  const selection = createElement("div", { className: "selection", hidden: true });
  /** The pressed pointers by id, as { x, startX, startPosition }. */
  const pointers = new Map();
  let isPinching = false;
  surface.append(selection);

  function getOffset(event) {
    const bounds = surface.getBoundingClientRect();
    return [event.clientX - bounds.left, event.clientY - bounds.top];
  }

  function moveCursor(event) {
    const [x, y] = getOffset(event);
    const index = view.scene.model.findNearestIndex(view.geometry.convertToPosition(x));
    view.setCursor({ index, seriesIndex: findSeriesIndex(view.scene, view.geometry, index, y) });
  }

  /** Zooms so that each pointer remains at its `startPosition`. */
  function applyPinch([first, second]) {
    const positionsPerPixel = (second.startPosition - first.startPosition) / (second.x - first.x);
    if (!(positionsPerPixel > 0 && positionsPerPixel < Infinity)) return;
    const min = first.startPosition - (first.x - view.geometry.left) * positionsPerPixel;
    view.setZoom([min, min + view.geometry.width * positionsPerPixel]);
  }

  function releasePointer(event) {
    pointers.delete(event.pointerId);
    isPinching &&= pointers.size > 0;
    selection.hidden = true;
  }

  surface.onpointerdown = (event) => {
    if (event.button !== 0 || !view.scene) return;
    const [x] = getOffset(event);
    pointers.set(event.pointerId, { x, startX: x, startPosition: view.geometry.convertToPosition(x) });
    surface.setPointerCapture(event.pointerId);
    isPinching = pointers.size > 1;
    // The first tap on a linked point only shows its values.
    const previousIndex = view.cursor?.index;
    moveCursor(event);
    pointers.get(event.pointerId).opensLink = previousIndex === view.cursor.index;
  };
  surface.onpointermove = (event) => {
    if (!view.scene) return;
    const pointer = pointers.get(event.pointerId);
    if (pointer) pointer.x = clamp(getOffset(event)[0], view.geometry.left, view.geometry.left + view.geometry.width);
    selection.hidden = !pointer || isPinching || Math.abs(getOffset(event)[0] - pointer.startX) < MIN_DRAG_DISTANCE_PX;
    if (isPinching) return pointers.size > 1 && applyPinch([...pointers.values()]);
    if (!selection.hidden) {
      const startX = view.geometry.convertToX(pointer.startPosition);
      positionElement(selection, { left: Math.min(startX, pointer.x), width: Math.abs(pointer.x - startX), top: view.geometry.top, height: view.geometry.height });
    }
    moveCursor(event);
  };
  surface.onpointerup = (event) => {
    const pointer = pointers.get(event.pointerId);
    if (pointer && !selection.hidden) {
      view.setZoom([pointer.startPosition, view.geometry.convertToPosition(pointer.x)].sort((a, b) => a - b));
      moveCursor(event);
    } else if (pointer?.opensLink && !isPinching) {
      view.openPointLink();
    }
    releasePointer(event);
  };
  surface.onpointercancel = (event) => {
    releasePointer(event);
    view.setCursor(null);
  };
  // A touch fires pointerleave when it ends, but its readout must remain visible.
  surface.onpointerleave = (event) => event.pointerType === "touch" || view.setCursor(null);
  surface.ondblclick = () => view.setZoom(null);
}

function addKeyboardInput(view) {
  function getCursor() {
    return view.cursor ?? { index: view.geometry.firstIndex, seriesIndex: view.scene.model.isHeatMap ? 0 : null };
  }

  /** Pans the zoomed range if the point at `requestedIndex` is outside it. */
  function moveToPoint(requestedIndex) {
    const { model, xRange: [min, max] } = view.scene;
    const index = clamp(requestedIndex, ...model.fullRange.map((position) => model.findNearestIndex(position)));
    const position = model.positions[index];
    const { seriesIndex } = getCursor();
    const shift = position < min ? position - min - model.cellWidth / 2 : position > max ? position - max + model.cellWidth / 2 : 0;
    if (shift) view.setZoom([min + shift, max + shift]);
    view.setCursor({ index: view.scene.model.findNearestIndex(position), seriesIndex });
  }

  function moveToSeries(step) {
    const { index, seriesIndex } = getCursor();
    view.setCursor({ index, seriesIndex: clamp((seriesIndex ?? -1) + step, 0, view.scene.series.length - 1) });
  }

  function zoomAroundCursor(factor) {
    const { model, xRange: [min, max] } = view.scene;
    const center = view.cursor ? model.positions[view.cursor.index] : (min + max) / 2;
    const seriesIndex = view.cursor?.seriesIndex;
    view.setZoom([center - ((max - min) * factor) / 2, center + ((max - min) * factor) / 2]);
    view.setCursor({ index: view.scene.model.findNearestIndex(center), seriesIndex });
  }

  const stepCursor = (step) => (event) => moveToPoint(getCursor().index + (view.cursor ? step * (event.shiftKey ? 10 : 1) : 0));
  const actionsByKey = {
    ArrowLeft: stepCursor(-1),
    ArrowRight: stepCursor(1),
    ArrowUp: () => moveToSeries(1),
    ArrowDown: () => moveToSeries(-1),
    Home: () => moveToPoint(0),
    End: () => moveToPoint(Infinity),
    "+": () => zoomAroundCursor(0.5),
    "=": () => zoomAroundCursor(0.5),
    "-": () => zoomAroundCursor(2),
    0: () => view.setZoom(null),
    Escape: () => (view.cursor ? view.setCursor(null) : view.setZoom(null)),
    Enter: () => view.openPointLink(),
  };
  view.surface.onkeydown = (event) => {
    if (!Object.hasOwn(actionsByKey, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    view.renderPlot();
    actionsByKey[event.key](event);
    const rows = [...(view.cursorLayer.querySelector(".readout")?.children ?? [])];
    document.getElementById("announcement").textContent = rows.map((row) => row.textContent).join("; ");
  };
  view.surface.onblur = () => view.setCursor(null);
}
