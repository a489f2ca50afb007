// How a user of this system gets what is missing.
#ifndef APP_PLATFORM_ADVICE_H
#define APP_PLATFORM_ADVICE_H

#ifdef _WIN32
#define TO_GET_FFMPEG "or put ffmpeg.exe beside shoal.exe"
#define TO_GET_MESA "its opengl32.dll, beside shoal.exe"
#else
#define TO_GET_FFMPEG "sudo apt install ffmpeg"
#define TO_GET_MESA "sudo apt install libglx-mesa0 libgl1-mesa-dri"
#endif

#endif
