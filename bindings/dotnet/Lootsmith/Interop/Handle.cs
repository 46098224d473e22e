using System;
using System.Runtime.InteropServices;

namespace Lootsmith.Interop;

/// <summary>Owns a pack, a roller, a player or a query. Lock it to use one that is not for several threads.</summary>
internal sealed class Handle : SafeHandle
{
    public Handle(IntPtr pointer) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(pointer);

    public override bool IsInvalid => handle == IntPtr.Zero;

    /// <summary>
    /// Quicker than passing the handle, which counts its uses. The lock keeps it from the collector and from
    /// <see cref="DisposeWhenUnused"/>.
    /// </summary>
    public IntPtr PointerWhileLocked(string name) => IsClosed ? throw new ObjectDisposedException(name) : handle;

    public void DisposeWhenUnused()
    {
        lock (this)
        {
            Dispose();
        }
    }

    protected override bool ReleaseHandle()
    {
        Native.lootsmith_free(handle);
        return true;
    }
}
