/* Changes a wave's queue, and reports what happens to it. What causes a change is elsewhere. */
#include "machines/r600/model/state.h"

void wave_send_report(const Dispatcher *dispatcher, const Wave *wave, unsigned classes,
                      const char *event, Value detail) {
    const EventSink *sink = dispatcher->sink;
    const char *arbiter = wave->state != WAVE_RUNNING ? "" : wave->arbiter ? "B" : "A";
    sink->receive(sink->context, &(Event){now_of(dispatcher),
                                          classes,
                                          wave->simd,
                                          {value_int(wave->simd), value_text(arbiter),
                                           value_int(wave->id), value_text(event), detail}});
}

void wave_send_span(const Dispatcher *dispatcher, const Wave *wave) {
    const Word title =
        text_word("w%s %s", value_format(value_int(wave->id)).text, workload_names[wave->type]);
    const Word name = dispatcher_describe_state(wave);
    const bool first = wave->state == WAVE_ABSENT;
    dispatcher->sink->receive(
        dispatcher->sink->context,
        &(Event){now_of(dispatcher),
                 EVENT_SPAN,
                 wave->simd,
                 {[SPAN_GROUP] = value_int(wave->simd),
                  [SPAN_TRACK] = value_int(wave->id),
                  [SPAN_NAME] = value_text(name.text),
                  [SPAN_START] = value_int(first ? now_of(dispatcher) : wave->since),
                  [SPAN_TRACK_TITLE] = first ? value_text(title.text) : value_none()}});
}

void wave_join(Dispatcher *dispatcher, WaveQueue *queue, Wave *wave) {
    const int number = wave->seat;
    *(queue->joined == queue->left ? &queue->first
                                   : &dispatcher->waves[queue->last].next_in_queue) = number;
    queue->last = number;
    wave->ticket = queue->joined++;
}

int wave_leave(Dispatcher *dispatcher, WaveQueue *queue) {
    const int number = queue->first;
    queue->first = dispatcher->waves[number].next_in_queue;
    queue->left++;
    return number;
}
