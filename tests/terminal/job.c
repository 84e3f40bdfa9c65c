#include "terminal/job.h"

#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/test.h"

enum { COULD_NOT_START = 127, POLL_MILLISECONDS = 5 };

static bool is_readable(int descriptor, int milliseconds) {
    struct pollfd watch = {.fd = descriptor, .events = POLLIN};
    return poll(&watch, 1, milliseconds) > 0;
}

static _Noreturn void become_program(int slave, const char *const argv[]) {
    if (setpgid(0, 0) != 0 || tcsetpgrp(slave, getpid()) != 0 || chdir(scratch_path(".")) != 0)
        _exit(COULD_NOT_START);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        dup2(slave, stream);
    close(slave);

    /* An ignored signal stays ignored across exec. */
    static const int signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM, SIGTSTP, SIGTTIN, SIGTTOU};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
        signal(signals[i], SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    execv(argv[0], (char *const *)argv);
    _exit(COULD_NOT_START);
}

static void send_number(int channel, int number) {
    /* A failure means that the test is over, which the caller's loop sees for itself. */
    (void)send(channel, &number, sizeof number, 0);
}

/* Reports on the program until the test closes its end of the channel. */
static void supervise(pid_t program, int channel) {
    bool alive = true;
    send_number(channel, program);
    while (!is_readable(channel, POLL_MILLISECONDS)) {
        int status = 0;
        if (alive && waitpid(program, &status, WNOHANG | WUNTRACED) == program) {
            alive = WIFSTOPPED(status);
            send_number(channel, status);
        }
    }
    if (alive) {
        kill(program, SIGKILL);
        waitpid(program, NULL, 0);
    }
}

static _Noreturn void become_shell(int slave, int channel, const char *const argv[]) {
    /* This shell outlives a hang-up and passes no SIGHUP on: the program must notice by itself. */
    signal(SIGHUP, SIG_IGN);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGTTOU, SIG_IGN);
    if (setsid() < 0 || ioctl(slave, TIOCSCTTY, 0) != 0)
        _exit(COULD_NOT_START);
    pid_t program = fork();
    if (program == 0) {
        close(channel);
        become_program(slave, argv);
    }
    if (program > 0)
        supervise(program, channel);
    _exit(EXIT_SUCCESS);
}

static int receive_number(int channel) {
    int number = 0;
    assert_int_equal(recv(channel, &number, sizeof number, MSG_WAITALL), sizeof number);
    return number;
}

Job job_start(int master, int slave, const char *const argv[]) {
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    pid_t shell = fork();
    assert_true(shell >= 0);
    if (shell == 0) {
        close(master);
        close(ends[0]);
        become_shell(slave, ends[1], argv);
    }
    close(ends[1]);
    return (Job){.pid = receive_number(ends[0]), .channel = ends[0]};
}

bool job_poll(const Job *job, int *status) {
    if (!is_readable(job->channel, 0))
        return false;
    *status = receive_number(job->channel);
    return true;
}
