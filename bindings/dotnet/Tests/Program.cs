// Its arguments are the path of cases.txt and an empty folder.

using System;
using System.IO;
using System.Threading;
using Lootsmith.Tests;

const int SmallStack = 256 << 10;

// Unity's collector scans every thread's stack while native code runs on it.
using var collector = new Timer(_ => GC.Collect(), null, dueTime: 0, period: 20);

var thread = new Thread(() => new Conformance().Run(File.ReadAllLines(args[0])), SmallStack);
thread.Start();
thread.Join();
Boundary.Run(args[1]);
