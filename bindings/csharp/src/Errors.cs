using System;
using System.Collections.Generic;
using System.Linq;

namespace Bosskit
{
    /// <summary>The library refused a call.</summary>
    public class BossException : Exception
    {
        internal BossException(BossResult result, string message) : base(message) { Result = result; }

        public BossResult Result { get; }

        // The message is put together only on failure, so that a call that succeeds makes no garbage.
        internal static void Check(BossResult result, string attempt, NameId subject = default(NameId))
        {
            if (result == BossResult.Ok) return;
            string quoted = subject.IsNone ? "" : " '" + subject.ToString() + "'";
            throw new BossException(result, $"Cannot {attempt}{quoted}: {Utf8.Read(Native.bk_result_text(result))}.");
        }
    }

    /// <summary>The text has errors. The message shows each of them as the command line does.</summary>
    public sealed class CompileException : BossException
    {
        internal CompileException(IReadOnlyList<Diagnostic> diagnostics)
            : base(BossResult.Compile, string.Concat(diagnostics.Select(found => found.ToString())).TrimEnd())
        {
            Diagnostics = diagnostics;
        }

        /// <summary>The errors, and any warnings.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
    }

    /// <summary>An error or a warning about a place in a .boss file.</summary>
    public sealed class Diagnostic
    {
        private readonly string text;

        internal Diagnostic(Native.Diagnostic found)
        {
            IsError = found.IsError != 0;
            Place = found.Place.Copy();
            Length = found.Length;
            Code = Utf8.Read(found.Code);
            Message = Utf8.Read(found.Message);
            Help = Utf8.Read(found.Help);
            text = Utf8.Read(found.Text);
        }

        public bool IsError { get; }
        public Place Place { get; }
        /// <summary>Of the text at fault, in characters.</summary>
        public int Length { get; }
        /// <summary>Such as "E021".</summary>
        public string Code { get; }
        public string Message { get; }
        /// <summary>Empty if there is no advice.</summary>
        public string Help { get; }

        /// <summary>All of it, with the source line.</summary>
        public override string ToString() => text;
    }
}
