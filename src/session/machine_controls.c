#include "session/machine_controls.h"

const MachineControls *controls_of(const MachineOps *machine) {
    static const MachineControls none = {.commands = NULL};
    return kind_of(machine)->controls ? kind_of(machine)->controls : &none;
}

void controls_restate(const Session *session, const MachineOps *machine, FILE *out) {
    const MachineSettings *own = &session->screen.settings.machines[kind_row(machine)];
    if (own->sweep[0])
        fprintf(out, "sweep %s\n", own->sweep);
    fprintf(
        out, "view %s\n",
        (own->view->on_request ? view_first(session_scene(session), machine) : own->view)->name);
    const MachineControls *controls = controls_of(machine);
    if (controls->restate)
        controls->restate(session, out);
}
