/* Preloaded into the game, this plugs a pad into its SDL and holds the right trigger down.
   A virtual pad exists only inside one process, so the check cannot make one from outside. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdint.h>
#include <unistd.h>

enum { INIT_GAMECONTROLLER = 0x2000, TYPE_GAMECONTROLLER = 1, RIGHT_TRIGGER = 5 };

static void *hold_the_trigger(void *unused) {
    void *sdl;
    while (!(sdl = dlopen("libSDL2-2.0.so.0", RTLD_NOW | RTLD_NOLOAD))) sleep(1);
    uint32_t (*was_init)(uint32_t) = dlsym(sdl, "SDL_WasInit");
    int (*attach)(int, int, int, int) = dlsym(sdl, "SDL_JoystickAttachVirtual");
    void *(*open_joystick)(int) = dlsym(sdl, "SDL_JoystickOpen");
    int (*set_axis)(void *, int, int16_t) = dlsym(sdl, "SDL_JoystickSetVirtualAxis");
    while (!was_init(INIT_GAMECONTROLLER)) sleep(1);
    void *pad = open_joystick(attach(TYPE_GAMECONTROLLER, 6, 15, 0));
    sleep(1);
    set_axis(pad, RIGHT_TRIGGER, INT16_MAX);
    return unused;
}

__attribute__((constructor)) static void start(void) {
    pthread_t thread;
    pthread_create(&thread, 0, hold_the_trigger, 0);
}
