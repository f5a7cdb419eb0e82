import { Body, Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiCreatedResponse, ApiOkResponse, ApiOperation } from '@nestjs/swagger';
import { randomUUID } from 'node:crypto';
import { type Note, type NoteInput, noteInputSchema, noteListSchema, noteSchema } from '#contracts/monitors';
import { RecordsRepository } from '#store/records.repository';
import { mustExist } from '../found.js';

@Controller('api/v1/notes')
export class NotesController {
  constructor(private readonly records: RecordsRepository) {}

  @Get()
  @ApiOperation({ summary: 'The notes on the charts' })
  @ApiOkResponse({ standardSchema: noteListSchema })
  async list(): Promise<{ notes: Note[] }> {
    return { notes: await this.records.list<NoteInput>('note') };
  }

  @Post()
  @ApiOperation({ summary: 'Put a note on the charts' })
  @ApiCreatedResponse({ standardSchema: noteSchema })
  create(@Body({ schema: noteInputSchema }) note: NoteInput): Promise<Note> {
    return this.records.put('note', randomUUID(), { ...note, time: new Date(note.time).toISOString() });
  }

  @Delete(':id')
  @HttpCode(204)
  @ApiOperation({ summary: 'Remove a note' })
  async remove(@Param('id') id: string): Promise<void> {
    mustExist(await this.records.remove('note', id), 'note');
  }
}
