/* Stands in for the Windows header, which beginners use to wait for a key. */
#pragma once
#include <stdio.h>

#define getch() getchar()
#define _getch() getchar()
#define clrscr() ((void)0)
