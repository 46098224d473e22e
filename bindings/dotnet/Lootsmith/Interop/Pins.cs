using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Lootsmith.Interop;

/// <summary>Keeps arrays in their place during a call that gets a list of pointers to them.</summary>
internal sealed class Pins : IDisposable
{
    private readonly List<GCHandle> pins = new();

    public IntPtr Add(byte[] bytes)
    {
        var pin = GCHandle.Alloc(bytes, GCHandleType.Pinned);
        pins.Add(pin);
        return pin.AddrOfPinnedObject();
    }

    public IntPtr[] AddPaths(string[] paths) => paths.Select(path => Add(Utf8.Argument(path, "a path"))).ToArray();

    public void Dispose()
    {
        foreach (var pin in pins)
        {
            pin.Free();
        }
    }
}
